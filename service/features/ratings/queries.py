"""Leaderboards, and each player's ratings."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import asdict

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.ratings import UNIT, RatedGame, Skill
from projections.views import Timestamp, View, about
from service.features.accounts.queries import PersonView, PlayerQueries, person
from service.features.ratings.store import Ledger
from service.http.viewer import Viewer


class SkillView(View, frozen=True):
    rating: Annotated[int, about("1000 + 40 (mu - 3 sigma).")]
    mu: float
    sigma: float


class RankedView(SkillView, frozen=True):
    rank: int
    games: int


class LeaderView(RankedView, frozen=True):
    player: PersonView
    erased: bool


class LeaderboardView(View, frozen=True):
    game: str
    ratings: list[LeaderView]
    next: str | None


class RatedResultView(SkillView, frozen=True):
    game_id: Annotated[str | None, about("Null for a private game, unless you played in it.")]
    finished_at: Timestamp
    place: int
    seats: int


class GameRatingView(RankedView, frozen=True):
    game: str
    history: list[RatedResultView]


class RatingQueries:
    def __init__(self, ledgers: Mapping[str, Ledger], players: PlayerQueries) -> None:
        self._ledgers, self._players = ledgers, players

    def leaderboard(self, game: str, viewer: Viewer, skip: int, limit: int) -> LeaderboardView:
        if game not in self._ledgers:
            raise not_found()
        leaders = self._ledgers[game].leaders(skip, limit + 1)
        names = self._players.names(leaders)
        rows = [
            LeaderView(
                **asdict(row), player=person(player, names, viewer), erased=player not in names
            )
            for player, row in _ranked(self._ledgers[game], leaders[:limit]).items()
        ]
        more = str(skip + limit) if leaders[limit:] else None
        return LeaderboardView(game, sorted(rows, key=lambda row: row.rank), more)

    def of_player(self, player: str, viewer: Viewer, skip: int, limit: int) -> list[GameRatingView]:
        return [
            GameRatingView(
                **asdict(row),
                game=game,
                history=_history(player, ledger.history(player, skip, limit), viewer),
            )
            for game, ledger in self._ledgers.items()
            for row in _ranked(ledger, [player]).values()
        ]


def _ranked(ledger: Ledger, players: list[str]) -> dict[str, RankedView]:
    return {
        player: RankedView(*_figures(skill), each.rank + 1, each.games)
        for player, each in ledger.entries_of(players).items()
        if each.rank is not None and each.line and (skill := each.line.skill_of(player))
    }


def _history(player: str, lines: list[RatedGame], viewer: Viewer) -> list[RatedResultView]:
    return [
        RatedResultView(
            *_figures(skill),
            game_id=line.id if viewer.id in result.players or not result.private else None,
            finished_at=to_rfc3339(result.finished_at),
            place=result.places[result.players.index(player)],
            seats=len(result.players),
        )
        for line, result in ((line, line.outcome) for line in lines)
        if (skill := line.skill_of(player))
    ]


def _figures(skill: Skill) -> tuple[int, float, float]:
    return skill.rating, skill.mu / UNIT, skill.sigma / UNIT
