from typing import Annotated

from domain.schemas import Between
from projections.views import View, about
from service.features.accounts.api import of_a_player
from service.features.ratings.queries import GameRatingView, LeaderboardView, RatingQueries
from service.http import scopes
from service.http.requests import Query
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

routes = Routes("ratings", "Ratings", scopes.ANY)


class LeadersQuery(Query):
    limit: Annotated[int, Between(1, 100)] = 50
    cursor: Annotated[int, Between(0, 10**9), about("The last page's `next`.")] = 0
    bots: Annotated[bool, about("False leaves bots out.")] = True


class RatingsQuery(Query):
    limit: Annotated[int, Between(1, 500), about("The most results in each history.")] = 100
    skip: Annotated[int, Between(0, 10**9), about("How many of the latest results to skip.")] = 0


class PlayerRatingsView(View, frozen=True):
    ratings: list[GameRatingView]


@routes.get("/ratings/<game>", access=anyone)
def show_leaderboard(
    ratings: RatingQueries, viewer: Viewer, game: str, query: LeadersQuery
) -> LeaderboardView:
    """List a game's rated players, best first. Banned players are left out."""
    return ratings.leaderboard(game, viewer, query.cursor, query.limit, bots=query.bots)


@routes.get("/players/<player>/ratings", access=of_a_player)
def list_player_ratings(
    ratings: RatingQueries, viewer: Viewer, player: str, query: RatingsQuery
) -> PlayerRatingsView:
    """List a player's rating in each game, with its history, latest first."""
    return PlayerRatingsView(ratings.of_player(player, viewer, query.skip, query.limit))
