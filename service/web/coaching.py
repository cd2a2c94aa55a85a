"""These pages show a game's review and the daily solo."""

from flask import abort, render_template, request

from domain.catalogue import GAMES
from domain.events import Json
from service.features.coaching.api import DAILIES
from service.features.coaching.daily import DAILY_GAMES, Dailies
from service.features.coaching.reviews import Reviews, ReviewView
from service.features.games.access import Seen, may_watch
from service.features.games.presenter import GamePresenter
from service.http.requests import InviteQuery
from service.http.routes import Routes, anyone
from service.http.viewer import Origin, Viewer

pages = Routes(prefix="")


@pages.get("/games/<game>/review", access=may_watch)
def review_page(reviews: Reviews, show: GamePresenter, query: InviteQuery, seen: Seen) -> str:
    """A visitor may be a crawler, so their review is queued only by the page's button."""
    review = reviews.ask(*seen) if seen.viewer.id else reviews.review(*seen)
    context = _context(review, show, seen)
    return render_template("coaching/review.html", invite=query.invite, **context)


@pages.get("/games/<game>/review/turns", access=may_watch)
def marked_turns(reviews: Reviews, show: GamePresenter, query: InviteQuery, seen: Seen) -> str:
    context = _context(reviews.review(*seen), show, seen)
    return render_template("coaching/turns.html", invite=query.invite, **context)


@pages.get("/daily", access=anyone, limits=(DAILIES,))
def daily_page(dailies: Dailies, viewer: Viewer, origin: Origin) -> str:
    name = request.args.get("game", DAILY_GAMES[0])
    if name not in DAILY_GAMES:
        abort(404)
    daily = dailies.daily(name, None, viewer, origin)
    return render_template("coaching/daily.html", rules=GAMES[name], daily=daily)


def _context(review: ReviewView, show: GamePresenter, seen: Seen) -> Json:
    names = show.seat_names(seen.overview, seen.viewer)
    overview, seats = seen.overview, range(len(names))
    return {
        "id": seen.game,
        "rules": overview.rules,
        "names": names,
        "review": review,
        "mine": overview.seats_of(seen.viewer.id),
        "rivals": [overview.rivals_in_a_fork(seat) for seat in seats],
    }
