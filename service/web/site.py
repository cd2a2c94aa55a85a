"""The pages as a whole, and what every template can use."""

from flask import Flask, request
from flask_wtf.csrf import generate_csrf
from jinja2 import StrictUndefined

from domain.catalogue import GAMES
from domain.messages import Message, Refusal, plural
from projections import pictures
from projections.language import LANGUAGES, translate
from projections.names import BOT_LEVELS
from service.accounts.players import Player
from service.http.asked import asked
from service.http.context import language, localized, public_url, viewer
from service.storage.connection import STORAGE_ERRORS
from service.web import (
    account,
    coaching,
    console,
    game_page,
    home,
    lobby,
    notices,
    ratings,
    replay,
    tournaments,
)

PAGES = [
    module.pages
    for module in (
        home,
        game_page,
        lobby,
        account,
        notices,
        replay,
        coaching,
        tournaments,
        console,
        ratings,
    )
]


def add_pages(app: Flask) -> None:
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["localized"] = localized
    app.jinja_env.globals.update(
        _=_gettext,
        plural=plural,
        GAMES=GAMES,
        LANGUAGES=LANGUAGES,
        BOT_LEVELS=BOT_LEVELS,
        language=language,
        public_url=public_url,
        csrf_token=generate_csrf,
        artist=pictures.artist,
        draw=pictures.draw,
        # An imported macro sees nothing of its page's context.
        SIGN_UP=app.extensions["velodrome"].settings.sign_up,
        this_page=_this_page,
    )
    app.context_processor(lambda: {"me": _me()})
    for pages in PAGES:
        app.register_blueprint(pages)


def _gettext(text: str, /, **blanks: object) -> str:
    """With no values given, the blanks stay, for a script to fill."""
    return localized(Message(text, blanks)) if blanks else translate(text, language())


def _this_page() -> str:
    return request.full_path.rstrip("?")


def _me() -> Player | None:
    if "Authorization" in request.headers or request.method != "GET":
        return asked().holder
    try:
        return viewer()
    except (Refusal, *STORAGE_ERRORS):  # the page that says so must still render
        return None
