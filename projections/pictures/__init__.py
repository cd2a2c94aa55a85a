"""Draw boards as SVG. A built-in game is drawn by the module here that has the game's name."""

from importlib import import_module
from types import ModuleType

from markupsafe import Markup

from domain.catalogue import GAMES
from domain.events import Json
from projections.overview import GameOverview


def artist(game: str) -> ModuleType:
    return import_module(f"{__name__}.{game}")


def draw(game: str, terrain: Json, position: Json, language: str) -> Markup:
    if package := GAMES[game].package:
        return Markup(package.picture(position, language))  # noqa: S704 - The host installed it.
    picture: Markup = artist(game).draw(terrain, position, language)
    return picture


def draw_board(overview: GameOverview, language: str) -> Markup:
    return draw(overview.game, overview.terrain, overview.position, language)


def draw_empty(game: str, terrain: Json, heat: Json, language: str) -> Markup:
    """Draw a workshop's board before play or, given counts by place, as a heat map."""
    picture: Markup = artist(game).draw_empty(terrain, heat, language)
    return picture
