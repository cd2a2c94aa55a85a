"""Routes for hints, reviews and the daily solo."""

from flask import Response

from domain.events import Json
from projections.board import board_view
from service.api import coaching_shapes as schemas
from service.api.game_shapes import GameSchema
from service.api.routes import Routes
from service.coaching.daily import Daily, today
from service.http.context import caller, player, velodrome
from service.http.queries import InviteSchema
from service.showing import coaching as showing
from service.showing.games import shown_game

routes = Routes("coaching", "Hints, reviews and the daily solo")

SVG = "image/svg+xml"


@routes.on("GET /games/<game>/hint", schemas.HintSchema)
def show_hint(game: str) -> Json:
    """What the hard bot would do in my place. `no_hints` where another person has a seat."""
    return showing.shown_hint(game)


@routes.on("GET /games/<game>/hint.svg", SVG)
def draw_hint(game: str) -> Response:
    """The board as the hint would leave it, before any die roll."""
    return Response(showing.hint_picture(game), mimetype=SVG)


@routes.on("GET /games/<game>/review", schemas.ReviewSchema, query=InviteSchema, public=True)
def show_review(query: Json, game: str) -> Json:
    """Each seat's best turn and costliest miss in a finished game. Ask again while `pending`."""
    return showing.shown_review(game, query["invite"])


@routes.on(
    "GET /games/<game>/review/<int:version>/better.svg", SVG, query=InviteSchema, public=True
)
def draw_better_move(query: Json, game: str, version: int) -> Response:
    """The board as the hard bot would have left it, in place of a turn that the review marks."""
    return Response(showing.review_picture(game, query["invite"], version), mimetype=SVG)


@routes.on("POST /daily", GameSchema, body=schemas.NewAttemptSchema, idempotent=True)
def start_daily(body: Json) -> Json:
    """Start my one attempt at today's deal, or find it. It is played as any other game."""
    daily = Daily(velodrome(), body["game"], today(velodrome()))
    return shown_game(daily.attempt_of(player().id), board_view(daily.start(caller())))


@routes.on("GET /daily", schemas.DailySchema, query=schemas.DailyQuerySchema, public=True)
def show_daily(query: Json) -> Json:
    """My attempt at a day's deal and, once it is over, how it compares with the solver's."""
    date = query["date"].isoformat() if "date" in query else today(velodrome())
    return showing.shown_daily(Daily(velodrome(), query["game"], date))
