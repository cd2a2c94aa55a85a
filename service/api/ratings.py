"""Routes for leaderboards, and for each player's ratings."""

from marshmallow import Schema, fields

from domain.events import Json
from service.api.game_shapes import PersonSchema, moment
from service.api.routes import Routes
from service.http.queries import LeadersQuerySchema, number
from service.showing.lobby import shown_profile
from service.showing.ratings import shown_leaderboard, shown_ratings

routes = Routes("ratings", "Ratings")


class RatingsQuerySchema(Schema):
    limit = number(1, 500, load_default=100, metadata={"description": "Of each history."})
    skip = number(0, 10**9, load_default=0, metadata={"description": "Of its latest results."})


class SkillSchema(Schema):
    rating = fields.Integer(required=True, metadata={"description": "1000 + 40 (mu - 3 sigma)."})
    mu = fields.Float(required=True)
    sigma = fields.Float(required=True)


class RankedSchema(SkillSchema):
    rank = fields.Integer(required=True)
    games = fields.Integer(required=True)


class LeaderSchema(RankedSchema):
    player = fields.Nested(PersonSchema, required=True)
    erased = fields.Boolean(required=True)


class LeaderboardSchema(Schema):
    game = fields.String(required=True)
    ratings = fields.List(fields.Nested(LeaderSchema), required=True)
    next = fields.String(required=True, allow_none=True)


class RatedResultSchema(SkillSchema):
    game_id = fields.String(
        required=True,
        allow_none=True,
        metadata={"description": "Null for a private game, unless you played in it."},
    )
    finished_at = moment(required=True)
    place = fields.Integer(required=True)
    seats = fields.Integer(required=True)


class GameRatingSchema(RankedSchema):
    game = fields.String(required=True)
    history = fields.List(fields.Nested(RatedResultSchema), required=True)


class PlayerRatingsSchema(Schema):
    ratings = fields.List(fields.Nested(GameRatingSchema), required=True)


@routes.on("GET /ratings/<game>", LeaderboardSchema, query=LeadersQuerySchema, public=True)
def show_leaderboard(query: Json, game: str) -> Json:
    """A game's rated players, best first."""
    return shown_leaderboard(game, query["cursor"], query["limit"])


@routes.on(
    "GET /players/<player>/ratings", PlayerRatingsSchema, query=RatingsQuerySchema, public=True
)
def list_player_ratings(query: Json, player: str) -> Json:
    """A player's rating in each game that they have one in, with its history, latest first."""
    shown_profile(player)
    return {"ratings": shown_ratings(player, query["skip"], query["limit"])}
