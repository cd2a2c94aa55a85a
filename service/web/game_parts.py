"""Find a game's templates and scripts. Whatever it doesn't bring comes from `default_page/`."""

from importlib.resources import files
from pathlib import Path

from flask import Response, abort, send_from_directory
from jinja2 import BaseLoader, FileSystemLoader, PrefixLoader
from werkzeug.security import safe_join

from domain.catalogue import GAMES


def game_templates() -> BaseLoader:
    """Return the loader of the templates called `games/NAME/...`."""
    by_game = {name: FileSystemLoader(_folders(name, "templates")) for name in GAMES}
    return PrefixLoader({"games": PrefixLoader(by_game)})


def game_file(name: str, filename: str) -> Response:
    for folder in _folders(name, "static") if name in GAMES else ():
        if (path := safe_join(folder, filename)) and Path(path).is_file():
            return send_from_directory(folder, filename)
    return abort(404)


def art_of(name: str) -> object:
    page = GAMES[name].page
    return page and page.art


def _folders(name: str, kind: str) -> list[str]:
    own = [files(page.package) / "page"] if (page := GAMES[name].page) else []
    return [str(folder / kind) for folder in (*own, files(__package__) / "default_page")]
