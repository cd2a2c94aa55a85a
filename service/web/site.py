"""Gather the pages, and set up what every template can use."""

from importlib import import_module
from urllib.parse import urlencode, urlsplit

from flask import Flask, request
from flask_wtf.csrf import generate_csrf
from jinja2 import ChoiceLoader, StrictUndefined

from domain.catalogue import GAMES, OTHER
from domain.events import Json
from domain.messages import Message, Refusal, plural
from domain.play.position import prompt
from domain.play.schemas import board_options
from domain.play.story import label
from projections import plots
from projections.language import LANGUAGES, translate
from projections.names import BOT_LEVELS, marked
from projections.options import chosen_options
from projections.settings_changes import FORMATS, duration
from service.features.chat.commands import LONGEST_MESSAGE
from service.http.identity import HOLDER, Identity, language, localized
from service.http.viewer import Player
from service.runtime.memo import Memo
from service.settings import Settings
from service.storage.connection import STORAGE_ERRORS
from service.web import parts, ratings
from service.web.brackets import brackets
from service.web.game_parts import art_of, game_templates

_MODULES = (
    *("home", "installing", "lobby", "account", "notices", "moderation"),
    *("game_page", "replay", "archive", "coaching", "lines", "lessons", "workshop"),
    *("tournaments", "console", "hall", "seasons", "embeds", "ratings"),
)
PAGES = [route for name in _MODULES for route in import_module(f"service.web.{name}").pages]


def set_up_templates(app: Flask, identity: Identity, settings: Settings) -> None:
    assert app.jinja_env.loader
    app.jinja_env.loader = ChoiceLoader([app.jinja_env.loader, game_templates()])
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["localized"] = localized
    app.jinja_env.filters["marked"] = lambda who: marked(who.name, who.is_bot)
    app.jinja_env.filters["figure"] = lambda number, digits=2: f"{round(number, digits):.15g}"
    # These are globals, since an imported macro sees nothing of its page's context.
    app.jinja_env.globals.update(
        _=_gettext,
        plural=plural,
        duration=duration,
        GAMES=GAMES,
        LANGUAGES=LANGUAGES,
        BOT_LEVELS=BOT_LEVELS,
        LONGEST_MESSAGE=LONGEST_MESSAGE,
        SIGN_UP=settings.sign_up,
        PROVIDER=urlsplit(settings.oidc_issuer).hostname,
        PROVIDER_ADMITS=settings.oidc_issuer and settings.oidc_sign_up,
        OTHER=OTHER,
        brackets=brackets,
        language=language,
        public_url=identity.origin,
        csrf_token=generate_csrf,
        localized=localized,
        art_of=art_of,
        label=label,
        prompt=prompt,
        board_options_of=board_options,
        chosen_options=chosen_options,
        plots=plots,
        rating_chart=ratings.rating_chart,
        this_page=lambda: request.full_path.rstrip("?"),
        here_with=_here_with,
        part_of=parts.part_of,
        invited=_invited,
        FORMATS=FORMATS,
    )
    app.extensions["drawings"] = Memo(64)  # `crowd.drawn_once` keeps its HTML here.
    app.context_processor(lambda: {"me": _me(identity)})


def _gettext(text: str, /, **blanks: object) -> str:
    """Translate a text. With no values given, the blanks stay for a script to fill."""
    return localized(Message(text, blanks)) if blanks else translate(text, language())


def _here_with(name: str, value: str | None) -> str:
    """Return this page's address, with one value of its query changed or dropped."""
    return _address(request.path, request.args.to_dict() | {name: value})


def _invited(path: str, **query: object) -> str:
    """Return an address that passes on the invite with which this page was opened."""
    return _address(path, query | {"invite": request.args.get("invite")})


def _address(path: str, query: Json) -> str:
    return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")


def _me(identity: Identity) -> Player | None:
    try:
        asks = "Authorization" not in request.headers and request.method == "GET"
        return identity.holder() if asks else request.environ.get(HOLDER)
    except (Refusal, *STORAGE_ERRORS):  # The page that says so must still be drawn.
        return None
