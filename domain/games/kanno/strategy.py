"""The medium and hard bots choose their marches here."""

from collections.abc import Iterator
from random import Random

from domain.games.kanno.commands import Pass
from domain.games.kanno.events import Unit
from domain.games.kanno.forecast import force_of
from domain.games.kanno.march import destinations, ready
from domain.games.kanno.outlook import Outlook
from domain.games.kanno.plans import Plan, best_first, rivals_can_answer, roughly_best
from domain.games.kanno.war import War
from domain.kit import Command

BAND = 0.7  # A band is worth this many points for each turn that it has still to serve.
CHEAP_BAND = 0.15  # The medium bot values a band at only this much.
WHIM = 1.0  # The medium bot overrates a march by up to this share of its gain.
SLIGHT_WHIM = 0.25  # The hard bot does so by this much, so that its openings differ.
TRIFLE = 0.02  # A march must gain more than this many points.
PATIENCE = 0.15  # The hard bot will give up this many points to stay in the phase.


def medium(war: War, random: Random) -> Command:
    """Choose as `hard` does, but spend troops too freely for land, and rank marches roughly."""
    if war.marched_this_go and rivals_can_answer(war):
        return Pass()
    plans = [plan for plan in plans_of(war, CHEAP_BAND) if plan.gain > TRIFLE]
    return roughly_best(plans, WHIM, random).command() if plans else Pass()


def hard(war: War, random: Random) -> Command:
    """Choose the march that adds most to the lead, but only one a go while a rival can answer."""
    plans = _worth_making(war)
    return roughly_best(plans, SLIGHT_WHIM, random).command() if plans else Pass()


def greediest(war: War) -> Command:
    """Choose as `hard` does, with no whim."""
    plans = _worth_making(war)
    return max(plans, key=lambda plan: plan.gain).command() if plans else Pass()


def _worth_making(war: War) -> list[Plan]:
    side, answerable = war.to_move, rivals_can_answer(war)
    assert side
    if war.marched_this_go and answerable:
        return []
    # To pass now would give up the last word, so an idle march may be better.
    least = -PATIENCE if answerable and war.marches_left[side] > 1 else TRIFLE
    return [plan for plan in plans_of(war, BAND) if plan.gain > least]


def plans_of(war: War, band: float) -> Iterator[Plan]:
    """Yield the marches to weigh, with their gains if a band is worth `band` points a turn."""
    side = war.to_move
    assert side
    outlook = Outlook(war, side, band)
    for origin, units in ready(war, side).items():
        for stack in _stacks(units):
            force = force_of(stack)
            for to in destinations(war, stack):
                yield Plan(outlook.gain(origin, to, force), stack, to)


def _stacks(units: list[Unit]) -> list[list[Unit]]:
    """Return up to seven stacks to try, some of the camp's best units and some of its weakest."""
    ranked = best_first(units)
    count = len(ranked)
    heads = sorted(size for size in {1, count // 2, count - 2, count - 1, count} if size > 0)
    tails = sorted(size for size in {1, count // 2} if 0 < size < count)
    return [ranked[:size] for size in heads] + [ranked[-size:] for size in tails]
