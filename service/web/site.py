"""The pages as a whole, and what every template can use. None of it reaches Redis."""

from urllib.parse import urlencode

from flask import Flask, request
from flask_wtf.csrf import generate_csrf
from jinja2 import StrictUndefined

from domain.catalogue import GAMES
from domain.messages import Message, Refusal, plural
from projections import pictures, plots
from projections.language import LANGUAGES, translate
from projections.names import BOT_LEVELS, marked
from projections.settings_changes import FORMATS, duration
from service.features.chat.commands import LONGEST_MESSAGE
from service.http.identity import HOLDER, Identity, language, localized
from service.http.viewer import Player
from service.runtime.memo import Memo
from service.settings import Settings
from service.storage.connection import STORAGE_ERRORS
from service.web import (
    account,
    archive,
    coaching,
    console,
    game_page,
    hall,
    home,
    installing,
    lessons,
    lobby,
    moderation,
    notices,
    parts,
    ratings,
    replay,
    seasons,
    tournaments,
    workshop,
)

_MODULES = (
    home,
    installing,
    game_page,
    lobby,
    account,
    notices,
    replay,
    archive,
    coaching,
    lessons,
    tournaments,
    console,
    hall,
    seasons,
    ratings,
    workshop,
    moderation,
)
PAGES = [route for module in _MODULES for route in module.pages]


def set_up_templates(app: Flask, identity: Identity, settings: Settings) -> None:
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["localized"] = localized
    app.jinja_env.filters["marked"] = lambda who: marked(who.name, who.is_bot)
    # Globals, since an imported macro sees nothing of its page's context.
    app.jinja_env.globals.update(
        _=_gettext,
        plural=plural,
        duration=duration,
        GAMES=GAMES,
        LANGUAGES=LANGUAGES,
        BOT_LEVELS=BOT_LEVELS,
        LONGEST_MESSAGE=LONGEST_MESSAGE,
        SIGN_UP=settings.sign_up,
        language=language,
        public_url=identity.origin,
        csrf_token=generate_csrf,
        artist=pictures.artist,
        draw=pictures.draw,
        plots=plots,
        rating_chart=ratings.rating_chart,
        this_page=lambda: request.full_path.rstrip("?"),
        here_with=_here_with,
        part_of=parts.part_of,
        invited=_invited,
        FORMATS=FORMATS,
    )
    app.extensions["drawings"] = Memo(64)  # see crowd.py
    app.context_processor(lambda: {"me": _me(identity)})


def _gettext(text: str, /, **blanks: object) -> str:
    """With no values given, the blanks stay, for a script to fill."""
    return localized(Message(text, blanks)) if blanks else translate(text, language())


def _here_with(name: str, value: str | None) -> str:
    """This page's address, with one value of its query changed or dropped."""
    query = request.args.to_dict() | {name: value}
    return f"{request.path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")


def _invited(path: str, **query: object) -> str:
    """An address that passes on the invite with which this page was opened."""
    given = query | {"invite": request.args.get("invite")}
    return f"{path}?{urlencode({k: v for k, v in given.items() if v})}".rstrip("?")


def _me(identity: Identity) -> Player | None:
    try:
        asks = "Authorization" not in request.headers and request.method == "GET"
        return identity.holder() if asks else request.environ.get(HOLDER)
    except (Refusal, *STORAGE_ERRORS):  # the page that says so must still render
        return None
