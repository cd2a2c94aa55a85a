"""Have a game draw its board as SVG."""

from collections.abc import Callable, Sequence

from markupsafe import Markup, escape

from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.parts import Onlooker
from domain.play.position import shown_in
from projections.language import localize
from projections.overview import GameOverview


def draw_board(overview: GameOverview, names: Sequence[str], language: str) -> Markup:
    """Draw a game for whoever its overview was made for. `names` is by seat."""
    say = _saying(overview.game, names, language)
    onlooker = Onlooker(overview.sight.seat, language, say, overview.terrain)
    drawn = overview.rules.draw(shown_in(overview.rules, overview.position), onlooker)
    return Markup(drawn)  # noqa: S704 - The host installed the game.


def draw_empty(game: str, terrain: Json, heat: Json, language: str) -> Markup:
    """Draw a workshop's board before play or, given counts by place, as a heat map."""
    workshop = GAMES[game].workshop
    assert workshop
    onlooker = Onlooker(None, language, _saying(game, (), language), terrain)
    return Markup(workshop.draw(heat, onlooker))  # noqa: S704


def _saying(game: str, names: Sequence[str], language: str) -> Callable[[object], Markup]:
    return lambda words: escape(localize(words, language, names, game))
