"""Every game has a bot at each level: its own, or else one that needs only its rules."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from domain.events import Command
from domain.kit.game import LEVELS
from domain.play.search import search
from domain.play.sight import Sight
from domain.play.state import Play

PLAYOUTS = {"medium": 100, "hard": 1000, "expert": 5000}


def choose(
    play: Play, seat: int, level: str, random: Random, in_time: Callable[[], bool] = lambda: True
) -> Command | None:
    """Choose a seat's move from what it knows. A search ends early once `in_time` is false."""
    rules, known = play.rules, play.seen(Sight(seat))
    if level in rules.bots:
        return rules.bots[level](known, random)
    if level in rules.bots_for:
        return rules.bots_for[level](known, seat, random)
    if level == "expert" and rules.expert:
        return rules.expert(known, random, in_time)
    if len(moves := rules.legal_moves(known, seat)) < 2 or level not in PLAYOUTS:
        return random.choice(moves) if moves else None
    # A game's own bot knows things that the search does not, so the search starts from its move.
    lower = LEVELS[1 : LEVELS.index(level)]
    own = [each for each in lower if each in rules.bots or each in rules.bots_for]
    advice = choose(play, seat, own[-1], random) if own else None
    if rules.has_secrets and not rules.guess:
        return advice
    view = replace(play, state=known, known={})
    return search(view, seat, PLAYOUTS[level], random, in_time, advice)
