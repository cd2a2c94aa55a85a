"""Routes for leaderboards, and for each player's ratings."""

from marshmallow import Schema, fields

from domain.catalogue import GAMES
from domain.events import Json
from projections.ratings import UNIT, Line, Skill
from projections.timestamps import written
from service.api.game_shapes import PersonShape, moment, number
from service.api.lobby import shown_profile
from service.api.routes import Routes
from service.context import velodrome, viewer_id
from service.repository import not_found
from service.showing import person

routes = Routes("ratings", "Ratings")


class LeadersQueryShape(Schema):
    limit = number(1, 100, load_default=50)
    cursor = number(0, 10**9, load_default=0, metadata={"description": "The last page's `next`."})


class RatingsQueryShape(Schema):
    limit = number(1, 500, load_default=100, metadata={"description": "Of each history."})
    skip = number(0, 10**9, load_default=0, metadata={"description": "Of its latest results."})


class SkillShape(Schema):
    rating = fields.Integer(required=True, metadata={"description": "1000 + 40 (mu - 3 sigma)."})
    mu = fields.Float(required=True)
    sigma = fields.Float(required=True)


class RankedShape(SkillShape):
    rank = fields.Integer(required=True)
    games = fields.Integer(required=True)


class LeaderShape(RankedShape):
    player = fields.Nested(PersonShape, required=True)
    erased = fields.Boolean(required=True)


class LeaderboardShape(Schema):
    game = fields.String(required=True)
    ratings = fields.List(fields.Nested(LeaderShape), required=True)
    next = fields.String(required=True, allow_none=True)


class RatedResultShape(SkillShape):
    game_id = fields.String(
        required=True,
        allow_none=True,
        metadata={"description": "Null for a private game, unless you played in it."},
    )
    finished_at = moment(required=True)
    place = fields.Integer(required=True)
    seats = fields.Integer(required=True)


class GameRatingShape(RankedShape):
    game = fields.String(required=True)
    history = fields.List(fields.Nested(RatedResultShape), required=True)


class PlayerRatingsShape(Schema):
    ratings = fields.List(fields.Nested(GameRatingShape), required=True)


@routes.on("GET /ratings/<game>", LeaderboardShape, query=LeadersQueryShape, public=True)
def leaderboard(query: Json, game: str) -> Json:
    """A game's rated players, best first."""
    return shown_leaderboard(game, query["cursor"], query["limit"])


@routes.on(
    "GET /players/<player>/ratings", PlayerRatingsShape, query=RatingsQueryShape, public=True
)
def player_ratings(query: Json, player: str) -> Json:
    """A player's rating in each game that they have one in, with its history, latest first."""
    shown_profile(player)
    return {"ratings": shown_ratings(player, query["skip"], query["limit"])}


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
    standings = velodrome().ratings.ledgers[game].standings(players)
    return {
        player: {"rank": each.rank + 1, **_skill(skill), "games": each.games}
        for player, each in standings.items()
        if each.rank is not None and each.line and (skill := each.line.skill_of(player))
    }


def _history(player: str, lines: list[Line]) -> list[Json]:
    reader = viewer_id()
    return [
        {
            "game_id": line.id if reader in result.players or not result.private else None,
            "finished_at": written(result.finished_at),
            "place": result.places[result.players.index(player)],
            "seats": len(result.players),
            **_skill(skill),
        }
        for line, result in ((line, line.outcome) for line in lines)
        if (skill := line.skill_of(player))
    ]


def _skill(skill: Skill) -> Json:
    return {"rating": skill.rating, "mu": skill.mu / UNIT, "sigma": skill.sigma / UNIT}
