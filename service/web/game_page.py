"""A game's page. Its script fetches the table again whenever the game moves."""

from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request, url_for

from domain.catalogue import GAMES
from domain.events import Json
from domain.table.play import as_if_waiting_for
from projections.board import seats_of
from projections.history import highlights, is_move, since_last_turn
from projections.names import seat_names
from service.http.context import language, player, public_url, velodrome, viewer_id
from service.play.rematch import rematch_state
from service.showing.games import names_at, shown_draft, shown_game, told

pages = Blueprint("game", __name__)

HISTORY_LINES = 60
RECAP_LINES = 200


@pages.get("/games/<game>")
def page(game: str) -> str:
    return render_template("game.html", **table_context(game))


@pages.get("/games/<game>/table")
def table(game: str) -> str:
    return render_template("table/table.html", **table_context(game))


@pages.app_template_global()
def my_holidays() -> Json:
    return velodrome().timekeeping.export(player().id)


def table_context(game_id: str) -> Json:
    me, invite = viewer_id(), request.args.get("invite")
    board, history = velodrome().reading.board_and_history(game_id, me, invite)
    players = names_at([board])
    game = shown_game(game_id, board)
    seats = seats_of(board, me)
    mine = [seat for seat in seats if not board["seats"][seat]["retired"]]
    playing = bool(mine) and game["status"] == "active"
    seat = next(
        (n for n in board["waiting_for"] if n in mine and not board["seats"][n]["bot"]), None
    )
    # It stays a draft when my turn comes, or "Save draft" would become "Confirm" under the finger.
    planning = playing and "plan" in request.args
    if planning and seat is None:
        seat = mine[0]
        table = as_if_waiting_for(velodrome().games.load(game_id, me), seat)
        game["position"] = table.rules.view(table.play)
    news = _missed(history, seats)[-RECAP_LINES:] if playing else []
    earlier = (line["version"] for line in history if news and line["version"] < news[0]["version"])
    link = public_url() + url_for("game.page", game=game_id, invite=game.get("invite"))
    return {
        "game": game,
        "rules": GAMES[board["game"]],
        "terrain": board["terrain"],
        "position": game["position"],
        "names": seat_names(board, players, language()),
        "history": told(board, history[-HISTORY_LINES:], players),
        "highlights": told(board, highlights(history, GAMES[board["game"]].highlights), players),
        "news": told(board, news, players),
        "before_news": max(earlier, default=None),
        "mine": mine,
        "seated": bool(seats),
        "playing": playing,
        "seat": seat,
        "planning": planning,
        "draft": shown_draft(game_id, me) if me and playing else None,
        "rematch": rematch_state(velodrome().games, velodrome().seal, game_id, me)
        if me and seats and game["result"]
        else None,
        "invite": invite,
        "link": link,
        "link_is_local": _only_this_machine(link),
    }


def _missed(history: Sequence[Json], seats: Sequence[int]) -> list[Json]:
    """The set-up is no news, nor is what a player did themselves, such as ask for a takeback."""
    return [
        line
        for line in since_last_turn(history, seats)
        if (line["seat"] is not None if is_move(line) else not _own_doing(line, seats))
    ]


def _own_doing(line: Json, seats: Sequence[int]) -> bool:
    return line["seat"] in seats and line["kind"] not in ("seat_timed_out", "taken_back")


def _only_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
