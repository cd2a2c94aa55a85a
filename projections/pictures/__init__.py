"""Boards as SVG. A game's picture is the module here that has the game's name."""

from importlib import import_module
from types import ModuleType

from markupsafe import Markup

from domain.events import Json
from projections.board import Board


def artist(game: str) -> ModuleType:
    return import_module(f"{__name__}.{game}")


def draw(game: str, terrain: Json, position: Json, language: str) -> Markup:
    picture: Markup = artist(game).draw(terrain, position, language)
    return picture


def draw_board(board: Board, language: str) -> Markup:
    return draw(board.game, board.terrain, board.position, language)
