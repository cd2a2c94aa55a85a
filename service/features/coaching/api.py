from datetime import date
from typing import Annotated

from flask import Response

from domain.schemas import OneOf
from projections.views import about
from service.features.coaching.daily import DAILY_GAMES, Dailies, DailyView
from service.features.coaching.hints import Hints, HintView
from service.features.coaching.reviews import Reviews, ReviewView
from service.features.games.access import Seen, may_watch, seated
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.requests import CommandList, SeatNumber
from service.features.games.views import GameView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import Query, Request
from service.http.routes import SVG, Routes, anyone, signed_in
from service.http.viewer import Me, Origin, Viewer

routes = Routes("coaching", "Hints, reviews and the daily solo", scopes.PLAY)
HINTS = Rate("hints", MINUTE, player=300)
DAILIES = Rate("dailies", MINUTE, player=120, address=600)


class HintQuery(Query):
    seat: Annotated[SeatNumber, about("Which seat it is for, if I have several.")] = None


class PlanRequest(Request):
    commands: Annotated[CommandList, about("The moves that I mean to begin this turn with.")]
    seat: Annotated[SeatNumber, about("Which seat it is for, if I have several.")] = None


class NewAttemptRequest(Request):
    game: Annotated[str, OneOf(DAILY_GAMES)] = DAILY_GAMES[0]


class DailyQuery(Query):
    game: Annotated[str, OneOf(DAILY_GAMES)] = DAILY_GAMES[0]
    day: Annotated[date | None, {"data_key": "date"}, about("Today in UTC, by default.")] = None


@routes.get("/games/<game>/hint", access=seated, scopes=("play",), limits=(HINTS,))
def show_hint(hints: Hints, me: Me, game: str, query: HintQuery) -> HintView:
    """Show what the expert bot would do in my place. Games with other people give `no_hints`."""
    return hints.hint(game, me, query.seat)


@routes.post("/games/<game>/hint", access=seated, limits=(HINTS,))
def hint_after_plan(hints: Hints, me: Me, game: str, body: PlanRequest) -> HintView:
    """Show what the expert bot would do after my planned moves. No move is stored."""
    return hints.hint(game, me, body.seat, body.commands)


@routes.get(
    "/games/<game>/hint.svg", access=seated, scopes=("play",), limits=(HINTS,), answers={200: SVG}
)
def draw_hint(
    hints: Hints, games: GameQueries, show: GamePresenter, me: Me, game: str, query: HintQuery
) -> Response:
    """Draw the board as the hint would leave it, before any die roll."""
    advice = hints.advise(game, games.table(game, me.id), me.id, query.seat)
    return Response(show.picture(advice.outcome(), me), mimetype=SVG)


@routes.get("/games/<game>/review", access=may_watch)
def show_review(reviews: Reviews, seen: Seen) -> ReviewView:
    """Weigh every move of a finished game by the chance of winning. Ask again while `pending`."""
    return reviews.ask(*seen)


@routes.get("/games/<game>/review/<int:version>/better.svg", access=may_watch, answers={200: SVG})
def draw_better_move(reviews: Reviews, show: GamePresenter, version: int, seen: Seen) -> Response:
    """Draw the board as the best move found would have left it, in place of the one played."""
    advice = reviews.better_than(seen.game, seen.overview, version)
    return Response(show.picture(advice.outcome(), seen.viewer), mimetype=SVG)


@routes.post("/daily", access=signed_in, limits=(DAILIES,))
def start_daily(dailies: Dailies, show: GamePresenter, me: Me, body: NewAttemptRequest) -> GameView:
    """Start my one attempt at today's deal, or find it. It is played as any other game."""
    return show.game(*dailies.start(body.game, me), me)


@routes.get("/daily", access=anyone, limits=(DAILIES,))
def show_daily(dailies: Dailies, viewer: Viewer, origin: Origin, query: DailyQuery) -> DailyView:
    """Show my attempt at a day's deal and, once it is over, how it compares with the solver's."""
    return dailies.daily(query.game, query.day.isoformat() if query.day else None, viewer, origin)
