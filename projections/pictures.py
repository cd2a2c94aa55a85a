"""Have a game draw its board as SVG."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.parts import Onlooker
from domain.play.position import shown_in
from projections.language import localize
from projections.overview import GameOverview


def draw_board(overview: GameOverview, names: Sequence[str], language: str) -> Markup:
    """Draw a game for whoever its overview was made for. `names` is by seat."""
    onlooker = _onlooker(overview.sight.seat, overview.terrain, names, language)
    drawn = overview.rules.draw(shown_in(overview.rules, overview.position), onlooker)
    return Markup(drawn)  # noqa: S704 - The host installed the game.


def draw_empty(game: str, terrain: Json, heat: Json, language: str) -> Markup:
    """Draw a workshop's board before play or, given counts by place, as a heat map."""
    workshop = GAMES[game].workshop
    assert workshop
    return Markup(workshop.draw(heat, _onlooker(None, terrain, (), language)))  # noqa: S704


def _onlooker(seat: int | None, terrain: Json, names: Sequence[str], language: str) -> Onlooker:
    return Onlooker(seat, language, lambda words: escape(localize(words, language, names)), terrain)
