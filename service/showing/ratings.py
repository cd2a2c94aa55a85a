"""Leaderboards, and each player's ratings."""

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.ratings import UNIT, Line, Skill
from service.http.context import velodrome, viewer_id
from service.showing.games import person


def shown_leaderboard(game: str, skip: int, limit: int) -> Json:
    if game not in GAMES:
        raise not_found()
    leaders = velodrome().ratings.ledgers[game].leaders(skip, limit + 1)
    ranked, names = _ranked(game, leaders[:limit]), velodrome().players.names(leaders)
    rows: list[Json] = [
        {"player": person(player, names), "erased": player not in names} | row
        for player, row in ranked.items()
    ]
    return {
        "game": game,
        "ratings": sorted(rows, key=lambda row: row["rank"]),
        "next": str(skip + limit) if leaders[limit:] else None,
    }


def shown_ratings(player: str, skip: int, limit: int) -> list[Json]:
    return [
        {"game": game, **row, "history": _history(player, ledger.history(player, skip, limit))}
        for game, ledger in velodrome().ratings.ledgers.items()
        for row in _ranked(game, [player]).values()
    ]


def _ranked(game: str, players: list[str]) -> dict[str, Json]:
    entries_of = velodrome().ratings.ledgers[game].entries_of(players)
    return {
        player: {"rank": each.rank + 1, **_skill(skill), "games": each.games}
        for player, each in entries_of.items()
        if each.rank is not None and each.line and (skill := each.line.skill_of(player))
    }


def _history(player: str, lines: list[Line]) -> list[Json]:
    reader = viewer_id()
    return [
        {
            "game_id": line.id if reader in result.players or not result.private else None,
            "finished_at": to_rfc3339(result.finished_at),
            "place": result.places[result.players.index(player)],
            "seats": len(result.players),
            **_skill(skill),
        }
        for line, result in ((line, line.outcome) for line in lines)
        if (skill := line.skill_of(player))
    ]


def _skill(skill: Skill) -> Json:
    return {"rating": skill.rating, "mu": skill.mu / UNIT, "sigma": skill.sigma / UNIT}
