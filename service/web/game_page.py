"""A game's page. Its script fetches the table again whenever the game moves."""

from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request, url_for

from domain.catalogue import GAMES
from domain.events import Json
from domain.table.play import as_if_waiting_for
from projections.board import seats_of
from projections.history import since_last_turn
from projections.names import seat_names
from service.http.context import language, player, public_url, velodrome, viewer_id
from service.play.rematch import find_rematch
from service.showing.games import names_at, shown_draft, shown_game, told

pages = Blueprint("game", __name__)

HISTORY_LINES = 60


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
    planning = playing and seat is None and "plan" in request.args
    if planning:
        seat = mine[0]
        table = as_if_waiting_for(velodrome().games.load(game_id, me), seat)
        game["position"] = table.game.view(table.play)
    link = public_url() + url_for("game.page", game=game_id, invite=game.get("invite"))
    return {
        "game": game,
        "rules": GAMES[board["game"]],
        "terrain": board["terrain"],
        "position": game["position"],
        "names": seat_names(board, players, language()),
        "history": told(board, history[-HISTORY_LINES:], players),
        "news": told(board, _missed(history, seats)[-HISTORY_LINES:], players) if seats else [],
        "mine": mine,
        "seated": bool(seats),
        "playing": playing,
        "seat": seat,
        "planning": planning,
        "draft": shown_draft(game_id, me) if me and playing else None,
        "rematch": find_rematch(velodrome().games, velodrome().seal, game_id)[1]
        if seats and game["result"]
        else None,
        "invite": invite,
        "link": link,
        "link_is_local": _only_this_machine(link),
    }


def _missed(history: Sequence[Json], seats: Sequence[int]) -> list[Json]:
    """What a player did themselves, such as asking for a takeback, is no news to them."""
    lines = since_last_turn(history, seats)
    return [line for line in lines if line["seat"] not in seats or "automatic" in line]


def _only_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
