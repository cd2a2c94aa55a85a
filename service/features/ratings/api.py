"""Routes for leaderboards, and for each player's ratings."""

from marshmallow import Schema, fields

from domain.events import Json
from projections.views import View
from service.features.accounts.api import of_a_player
from service.features.ratings.queries import GameRatingView, LeaderboardView, RatingQueries
from service.http import scopes
from service.http.routes import Routes, anyone
from service.http.schemas import number
from service.http.viewer import Viewer

routes = Routes("ratings", "Ratings", scopes.ANY)


class LeadersQuerySchema(Schema):
    limit = number(1, 100, load_default=50)
    cursor = number(0, 10**9, load_default=0, metadata={"description": "The last page's `next`."})
    bots = fields.Boolean(load_default=True, metadata={"description": "False leaves them out."})


class RatingsQuerySchema(Schema):
    limit = number(1, 500, load_default=100, metadata={"description": "Of each history."})
    skip = number(0, 10**9, load_default=0, metadata={"description": "Of its latest results."})


class PlayerRatingsView(View, frozen=True):
    ratings: list[GameRatingView]


@routes.get("/ratings/<game>", access=anyone, query=LeadersQuerySchema)
def show_leaderboard(
    ratings: RatingQueries, viewer: Viewer, game: str, query: Json
) -> LeaderboardView:
    """A game's rated players, best first. The banned are left out."""
    return ratings.leaderboard(game, viewer, query["cursor"], query["limit"], bots=query["bots"])


@routes.get("/players/<player>/ratings", access=of_a_player, query=RatingsQuerySchema)
def list_player_ratings(
    ratings: RatingQueries, viewer: Viewer, player: str, query: Json
) -> PlayerRatingsView:
    """A player's rating in each game that they have one in, with its history, latest first."""
    return PlayerRatingsView(ratings.of_player(player, viewer, **query))
