"""These pages surround the games: home, a new game, the rules, and the choice of language."""

from datetime import timedelta
from urllib.parse import urlsplit

from flask import Response, abort, current_app, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from domain.catalogue import GAMES
from projections.language import LANGUAGES
from projections.names import seat_names
from projections.pictures import draw_board
from projections.samples import sample_overview
from service.features.accounts.queries import PlayerQueries, people
from service.features.boards.queries import BoardQueries
from service.features.lobby.queries import LobbyQueries
from service.features.lobby.records import PlayerRecords
from service.features.tournaments.partners import PartnerRequests
from service.http.identity import language
from service.http.routes import SVG, Routes, anyone
from service.http.viewer import Viewer
from service.web.workshop import offered_boards

pages = Routes(prefix="")


@pages.get("/", access=anyone)
def home_page(lobby: LobbyQueries, requests: PartnerRequests, viewer: Viewer) -> str:
    waiting = lobby.awaiting_me(viewer, 200)
    listed = {game.id for game in waiting}
    return render_template(
        "home.html",
        challenges=[game for game in waiting if game.status == "open"],
        waiting=[game for game in waiting if game.status != "open"],
        others=[game for game in lobby.my_games(viewer, 40) if game.id not in listed],
        asked=requests.tournaments(viewer.id) if viewer.id else [],
    )


@pages.get("/new/<name>", access=anyone)
def new_game_page(
    records: PlayerRecords, players: PlayerQueries, boards: BoardQueries, viewer: Viewer, name: str
) -> str:
    rules = GAMES.get(name) or abort(404)
    asked = [each for each in request.args.getlist("challenge")[:11] if each != viewer.id]
    chosen = people(dict.fromkeys(asked), players.names(asked))
    opponents = records.opponents(viewer.id) if viewer.id else []
    return render_template(
        "new_game.html",
        rules=rules,
        company=request.args.get("with", "friends"),
        chosen=chosen,
        recent=[each for each in opponents if each not in chosen],
        boards=offered_boards(boards, viewer, name),
    )


@pages.get("/rules/<name>", access=anyone)
def rules_page(name: str) -> str:
    rules = GAMES.get(name) or abort(404)
    return render_template(
        f"games/{name}/rules.html", rules=rules, sample=sample_overview(name), picture=_sample(name)
    )


@pages.get("/rules/<name>/board.svg", access=anyone)
def sample_picture(name: str) -> Response:
    drawn = _sample(name) if name in GAMES else abort(404)
    return Response(drawn, mimetype=SVG, headers={"Cache-Control": "private, max-age=3600"})


@pages.get("/robots.txt", access=anyone)
def robots() -> Response:
    return current_app.send_static_file("robots.txt")


@pages.get("/language/<code>", access=anyone)
def choose_language(code: str) -> Redirect:
    response = redirect(local_path(request.args.get("next", "")))
    if code in LANGUAGES:
        response.set_cookie("language", code, max_age=timedelta(days=400), samesite="Lax")
    return response


def _sample(name: str) -> str:
    sample = sample_overview(name)
    return draw_board(sample, seat_names(sample, {}, language()), language())


def local_path(target: str) -> str:
    """Return `target` if it is on this site, or else "/", so that no link of ours leads away."""
    safe = target.startswith("/") and target.isprintable() and "\\" not in target
    return target if safe and not target.startswith("//") and not urlsplit(target).netloc else "/"
