"""A game's page. Its script fetches the table again whenever the game moves."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request, url_for

from domain.catalogue import GAMES
from domain.events import Json
from projections.board import seats_of
from projections.names import seat_names
from service.context import language, public_url, velodrome, viewer_id
from service.showing import names_at, shown_game, told

pages = Blueprint("game", __name__)

HISTORY_LINES = 60


@pages.get("/games/<game>")
def page(game: str) -> str:
    return render_template("game.html", **table_context(game))


@pages.get("/games/<game>/table")
def table(game: str) -> str:
    return render_template("table/table.html", **table_context(game))


def table_context(game_id: str) -> Json:
    me, invite = viewer_id(), request.args.get("invite")
    board, history = velodrome().reading.board_and_history(game_id, me, invite)
    players = names_at([board])
    game = shown_game(game_id, board, players)
    mine = [seat for seat in seats_of(board, me) if not board["seats"][seat]["retired"]]
    link = public_url() + url_for("game.page", game=game_id, invite=game.get("invite"))
    return {
        "game": game,
        "rules": GAMES[board["game"]],
        "terrain": board["terrain"],
        "position": board["position"],
        "names": seat_names(board, players, language()),
        "history": told(board, history[-HISTORY_LINES:], players),
        "mine": mine,
        "seated": bool(seats_of(board, me)),
        "seat": next((seat for seat in board["waiting_for"] if seat in mine), None),
        "invite": invite,
        "link": link,
        "link_is_local": _only_this_machine(link),
    }


def _only_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
