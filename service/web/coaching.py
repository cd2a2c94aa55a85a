"""These pages show a game's review and the daily solo."""

from collections.abc import Sequence

from flask import abort, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response as Redirect

from domain.catalogue import GAMES
from domain.messages import msg
from projections.chart import Flag, draw_chart
from projections.timeline import ChartPoint, Timeline
from service.features.coaching.api import DAILIES
from service.features.coaching.daily import DAILY_GAMES, Dailies
from service.features.coaching.reviews import Reviews, ReviewView
from service.features.games.access import Seen, may_watch
from service.features.games.presenter import GamePresenter
from service.features.replay.queries import ReplayQueries
from service.http.requests import InviteQuery
from service.http.routes import Routes, anyone
from service.http.viewer import Origin, Viewer

pages = Routes(prefix="")
SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
NOTABLE_LUCK = 0.1  # Dice that move a seat's chance by this much are pointed out.


@pages.get("/games/<game>/review", access=may_watch)
def review_page(game: str, query: InviteQuery) -> Redirect:
    """A review is shown on the replay's page."""
    return redirect(url_for("replay_page", game=game, invite=query.invite, _anchor="review"))


@pages.get("/games/<game>/review/turns", access=may_watch)
def review_so_far(
    reviews: Reviews, replay: ReplayQueries, show: GamePresenter, query: InviteQuery, seen: Seen
) -> str:
    game, overview, viewer = seen
    review, names = reviews.review(*seen), show.seat_names(overview, viewer)
    return render_template(
        "coaching/review.html",
        id=game,
        invite=query.invite,
        names=names,
        review=review,
        chart=review.moves and _chart(review, replay.timeline(game), names, seen),
        mine=overview.seats_of(viewer.id),
        rivals=[overview.rivals_in_a_fork(seat) for seat in range(len(names))],
        SIGNS=SIGNS,
        NOTABLE_LUCK=NOTABLE_LUCK,
    )


@pages.get("/daily", access=anyone, limits=(DAILIES,))
def daily_page(dailies: Dailies, viewer: Viewer, origin: Origin) -> str:
    name = request.args.get("game", DAILY_GAMES[0])
    if name not in DAILY_GAMES:
        abort(404)
    daily = dailies.daily(name, None, viewer, origin)
    return render_template("coaching/daily.html", rules=GAMES[name], daily=daily)


def _chart(review: ReviewView, timeline: Timeline, names: Sequence[str], seen: Seen) -> Markup:
    moments = [
        (review.moves[0].before, review.start),
        *((m.after, m.chances) for m in review.moves),
    ]
    points = [ChartPoint(at, [round(100 * n) for n in chances], []) for at, chances in moments]
    moves = enumerate(review.moves, start=1)
    flags = [Flag(n, move.seat, SIGNS[move.mark], move.before) for n, move in moves if move.mark]
    played, title = [timeline.played_by(at) for at, _ in moments], msg("Chance of winning")
    rules, language = seen.overview.rules, seen.viewer.language
    return draw_chart(points, rules, names, 0, language, title, flags, played)
