"""The pages around the games: home, a new game, the rules, and the choice of language."""

from datetime import timedelta
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from domain.catalogue import GAMES
from projections import pictures
from projections.language import LANGUAGES
from projections.samples import sample_board
from service.http.context import language, viewer
from service.showing.games import awaiting_me, my_games

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    me = viewer()
    waiting, games = (awaiting_me(me.id, 200), my_games(me.id, 40)) if me else ([], [])
    listed = {game["id"] for game in waiting}
    return render_template(
        "home.html", waiting=waiting, others=[game for game in games if game["id"] not in listed]
    )


@pages.get("/new/<name>")
def new_game(name: str) -> str:
    rules = GAMES.get(name) or abort(404)
    return render_template(
        "new_game.html", rules=rules, company=request.args.get("with", "friends")
    )


@pages.get("/rules/<name>")
def rules(name: str) -> str:
    rules = GAMES.get(name) or abort(404)
    return render_template(f"games/{name}/rules.html", rules=rules, sample=sample_board(name))


@pages.get("/rules/<name>/board.svg")
def sample(name: str) -> Response:
    board = sample_board(name) if name in GAMES else abort(404)
    picture = pictures.draw(name, board["terrain"], board["position"], language())
    return Response(
        picture, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=3600"}
    )


@pages.get("/language/<code>")
def choose_language(code: str) -> Redirect:
    response = redirect(local_path(request.args.get("next", "")))
    if code in LANGUAGES:
        response.set_cookie("language", code, max_age=timedelta(days=400), samesite="Lax")
    return response


def local_path(target: str) -> str:
    """`target` if it is on this site, so that no link of ours can send a reader elsewhere."""
    safe = target.startswith("/") and target.isprintable() and "\\" not in target
    return target if safe and not target.startswith("//") and not urlsplit(target).netloc else "/"
