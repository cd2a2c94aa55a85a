"""Load the games that are installed under the entry point `velodrome.games`."""

import re
from importlib.metadata import EntryPoint, entry_points

from domain.kit import Game
from domain.kit.absent import absent
from domain.rules import AnyRules, Rules


class Catalogue(dict[str, AnyRules]):
    def __missing__(self, name: str) -> AnyRules:
        """Return placeholder rules, since a store may hold games whose package is gone."""
        return absent(name)


def _rules(point: EntryPoint) -> AnyRules:
    game = point.load()
    rules = game.rules if isinstance(game, Game) else game
    if not isinstance(rules, Rules) or rules.name != point.name:
        raise TypeError(f"{point.value} is not a game called {point.name}")
    if not re.fullmatch("[a-z][a-z0-9_]{0,31}", rules.name):
        raise ValueError("a game's name is up to 32 small letters, digits and underscores")
    return rules


def _installed() -> tuple[Catalogue, dict[str, str]]:
    """Return the games that load, and the error of each that doesn't, so that it stops no other."""
    found: dict[str, AnyRules] = {}
    broken: dict[str, str] = {}
    points = entry_points(group="velodrome.games")
    for point in sorted(points, key=lambda each: not each.module.startswith("domain.")):
        try:
            if point.name in found:
                raise ValueError("another game has that name")
            found[point.name] = _rules(point)
        except Exception as error:
            if point.module.startswith("domain."):
                raise
            broken[point.name] = f"{type(error).__name__}: {error}"
    ordered = sorted(found.values(), key=lambda rules: (rules.order, rules.name))
    return Catalogue({rules.name: rules for rules in ordered}), broken


GAMES, BROKEN = _installed()
