"""Show the leaderboards, and chart the ratings on a profile."""

from flask import render_template
from markupsafe import Markup

from domain.catalogue import GAMES
from domain.kit.svg import path, picture, tag
from projections.ratings import FIRST_RATING
from service.features.ratings.api import LeadersQuery
from service.features.ratings.queries import GameRatingView, RatingQueries
from service.http.requests import GameName
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

pages = Routes(prefix="")
WIDTH, HEIGHT, LEFT, MARGIN = 320, 100, 40, 10


class LeaderboardQuery(LeadersQuery):
    game: GameName = next(iter(GAMES))


@pages.get("/ratings", access=anyone)
def leaderboard_page(ratings: RatingQueries, viewer: Viewer, query: LeaderboardQuery) -> str:
    board = ratings.leaderboard(query.game, viewer, query.cursor, query.limit, bots=query.bots)
    return render_template("ratings/leaderboard.html", board=board, bots=query.bots)


def rating_chart(rated: GameRatingView, label: str) -> Markup:
    """Draw the rating after each game, from left to right, between its lowest and its highest."""
    ratings = [result.rating for result in reversed(rated.history)]
    if rated.games == len(ratings):
        ratings.insert(0, FIRST_RATING)
    low, high = min(ratings), max(ratings)

    def height(rating: int) -> float:
        return MARGIN + (HEIGHT - 2 * MARGIN) * (high - rating) / (high - low or 1)

    step = (WIDTH - LEFT - MARGIN) / max(len(ratings) - 1, 1)
    points = [(LEFT + n * step, height(rating)) for n, rating in enumerate(ratings)]
    levels = {rating: height(rating) for rating in (low, high)}
    return picture(
        (0, 0, WIDTH, HEIGHT),
        label,
        tag("path", d=path(*([(LEFT, y), (WIDTH, y)] for y in levels.values())), class_="level"),
        *(tag("text", rating, x=LEFT - 6, y=y, dy=".36em") for rating, y in levels.items()),
        tag("path", d=path(points), class_="course"),
        tag("circle", cx=points[-1][0], cy=points[-1][1], r=3.5),
        class_="rating-chart",
    )
