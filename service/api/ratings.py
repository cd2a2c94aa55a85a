"""Routes for leaderboards, and for each player's ratings."""

from marshmallow import Schema, fields

from domain.events import Json
from service.api.game_shapes import PersonShape, moment
from service.api.routes import Routes
from service.http.queries import LeadersQueryShape, number
from service.showing.lobby import shown_profile
from service.showing.ratings import shown_leaderboard, shown_ratings

routes = Routes("ratings", "Ratings")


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
def show_leaderboard(query: Json, game: str) -> Json:
    """A game's rated players, best first."""
    return shown_leaderboard(game, query["cursor"], query["limit"])


@routes.on(
    "GET /players/<player>/ratings", PlayerRatingsShape, query=RatingsQueryShape, public=True
)
def list_player_ratings(query: Json, player: str) -> Json:
    """A player's rating in each game that they have one in, with its history, latest first."""
    shown_profile(player)
    return {"ratings": shown_ratings(player, query["skip"], query["limit"])}
