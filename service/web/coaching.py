"""The pages of a review and of the daily solo, and what a game's page asks about them."""

from flask import Blueprint, abort, render_template, request

from domain.catalogue import GAMES
from domain.events import Json
from projections.names import seat_names
from service.coaching.daily import DAILY_GAMES, Daily, today
from service.http.context import language, velodrome, viewer_id
from service.showing.coaching import shown_daily, shown_hint, shown_review
from service.showing.games import names_at

pages = Blueprint("coaching_pages", __name__)
pages.add_app_template_global(shown_hint)


@pages.get("/games/<game>/review")
def review(game: str) -> str:
    return render_template("coaching/review.html", **_review_context(game))


@pages.get("/games/<game>/review/turns")
def marked_turns(game: str) -> str:
    return render_template("coaching/turns.html", **_review_context(game))


@pages.get("/daily")
def daily() -> str:
    name = request.args.get("game", DAILY_GAMES[0])
    if name not in DAILY_GAMES:
        abort(404)
    return render_template("coaching/daily.html", rules=GAMES[name], daily=daily_of(name))


@pages.app_template_global()
def daily_of(name: str, date: str | None = None) -> Json:
    return shown_daily(Daily(velodrome(), name, date or today(velodrome())))


def _review_context(game: str) -> Json:
    invite = request.args.get("invite")
    board = velodrome().reading.board(game, viewer_id(), invite)
    return {
        "id": game,
        "invite": invite,
        "rules": GAMES[board["game"]],
        "names": seat_names(board, names_at([board]), language()),
        "review": shown_review(game, invite),
    }
