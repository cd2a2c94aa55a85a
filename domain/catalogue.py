"""Load the games that are installed under the entry point `velodrome.games`."""

from importlib.metadata import EntryPoint, entry_points

from domain.kit.game import AnyGame, Game
from domain.play.absent import absent
from domain.play.vetting import vet

OTHER = "other"  # This stands for any game that is played in a hall, and has no rules here.


class Catalogue(dict[str, AnyGame]):
    def __missing__(self, name: str) -> AnyGame:
        """Return a placeholder, since a store may hold games whose package is gone."""
        return absent(name)


def _game(point: EntryPoint) -> AnyGame:
    game = point.load()
    if not isinstance(game, Game) or game.name != point.name:
        raise TypeError(f"{point.value} is not a game called {point.name}")
    vet(game)
    return game


def _installed() -> tuple[Catalogue, dict[str, str]]:
    """Return the games that load, and the error of each that doesn't, so that it stops no other."""
    found: dict[str, AnyGame] = {}
    broken: dict[str, str] = {}
    for point in sorted(_POINTS, key=lambda each: not _is_built_in(each)):
        try:
            if point.name in (*found, OTHER):
                raise ValueError("another game has that name")
            game = _game(point)
            if taken := _boards(game) & {
                board for each in found.values() for board in _boards(each)
            }:
                raise ValueError(f"another game has a built-in board called {min(taken)}")
            found[point.name] = game
        except Exception as error:
            if _is_built_in(point):
                raise
            broken[point.name] = f"{type(error).__name__}: {error}"
    ordered = sorted(found.values(), key=lambda game: (game.order, game.name))
    return Catalogue({game.name: game for game in ordered}), broken


def _boards(game: AnyGame) -> set[str]:
    return set(game.workshop.built_in if game.workshop else ())


def _is_built_in(point: EntryPoint) -> bool:
    return point.module.startswith("domain.")


_POINTS = entry_points(group="velodrome.games")
BUILT_IN = {point.name for point in _POINTS if _is_built_in(point)}  # These can't go missing.
GAMES, BROKEN = _installed()
