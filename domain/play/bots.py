"""Every game has a bot at each level: its own, or else one that needs only its rules."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from domain.events import Command
from domain.play.search import search
from domain.play.sight import Sight
from domain.play.state import Play

PLAYOUTS = {"medium": 100, "hard": 1000}


def choose(
    play: Play, seat: int, level: str, random: Random, in_time: Callable[[], bool] = lambda: True
) -> Command | None:
    """Choose a seat's move from what it knows. A search ends early once `in_time` is false."""
    rules, known = play.rules, play.seen(Sight(seat))
    if level in rules.bots:
        return rules.bots[level](known, random)
    if level in rules.bots_for:
        return rules.bots_for[level](known, seat, random)
    if len(moves := rules.legal_moves(known, seat)) < 2 or level not in PLAYOUTS:
        return random.choice(moves) if moves else None
    # A game's own medium knows things that the search does not, so hard starts from its move.
    has_medium = "medium" in rules.bots or "medium" in rules.bots_for
    advice = choose(play, seat, "medium", random) if has_medium else None
    view = replace(play, state=known, known={})
    return search(view, seat, PLAYOUTS[level], random, in_time, advice)
