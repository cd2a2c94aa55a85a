"""Routes for hints, reviews and the daily solo."""

from flask import Response
from marshmallow import Schema, fields

from domain.events import Json
from domain.schemas import one_of
from service.features.coaching.daily import DAILY_GAMES, Dailies, DailyView
from service.features.coaching.hints import Hints, HintView
from service.features.coaching.reviews import Reviews, ReviewView
from service.features.games.access import Seen, may_watch, seated
from service.features.games.presenter import GamePresenter
from service.features.games.views import GameView
from service.http import scopes
from service.http.limits import MINUTE, Rate, RateLimiter
from service.http.routes import SVG, Routes, anyone, signed_in
from service.http.schemas import InviteSchema
from service.http.viewer import Me, Origin, Viewer

routes = Routes("coaching", "Hints, reviews and the daily solo", scopes.PLAY)
HINTS = Rate("hints", MINUTE, player=300)
DAILIES = Rate("dailies", MINUTE, player=120, address=600)


class NewAttemptSchema(Schema):
    game = one_of(DAILY_GAMES, load_default=DAILY_GAMES[0])


class DailyQuerySchema(NewAttemptSchema):
    date = fields.Date(metadata={"description": "Today in UTC, by default."})


@routes.get("/games/<game>/hint", access=seated, scopes=("play",), limits=(HINTS,))
def show_hint(hints: Hints, me: Me, game: str) -> HintView:
    """What the hard bot would do in my place. `no_hints` where another person has a seat."""
    return hints.hint(game, me.id, me)


@routes.get(
    "/games/<game>/hint.svg", access=seated, scopes=("play",), limits=(HINTS,), answers={200: SVG}
)
def draw_hint(hints: Hints, me: Me, game: str) -> Response:
    """The board as the hint would leave it, before any die roll."""
    return Response(hints.advise(game, me.id).picture(me.language), mimetype=SVG)


@routes.get("/games/<game>/review", access=may_watch, query=InviteSchema)
def show_review(reviews: Reviews, limiter: RateLimiter, seen: Seen) -> ReviewView:
    """Each seat's best turn and costliest miss in a finished game. Ask again while `pending`."""
    return reviews.ask(*seen, limiter)


@routes.get(
    "/games/<game>/review/<int:version>/better.svg",
    access=may_watch,
    query=InviteSchema,
    answers={200: SVG},
)
def draw_better_move(reviews: Reviews, version: int, seen: Seen) -> Response:
    """The board as the hard bot would have left it, in place of a turn that the review marks."""
    return Response(
        reviews.better_than(seen.game, seen.board, version).picture(seen.viewer.language),
        mimetype=SVG,
    )


@routes.post("/daily", access=signed_in, limits=(DAILIES,), body=NewAttemptSchema, idempotent=True)
def start_daily(dailies: Dailies, show: GamePresenter, me: Me, body: Json) -> GameView:
    """Start my one attempt at today's deal, or find it. It is played as any other game."""
    return show.game(*dailies.start(body["game"], me), me)


@routes.get("/daily", access=anyone, limits=(DAILIES,), query=DailyQuerySchema)
def show_daily(dailies: Dailies, viewer: Viewer, origin: Origin, query: Json) -> DailyView:
    """My attempt at a day's deal and, once it is over, how it compares with the solver's."""
    date = query["date"].isoformat() if "date" in query else None
    return dailies.daily(query["game"], date, viewer, origin)
