"""The easy bot looks one march ahead. The stronger bots are in `strategy`."""

from collections.abc import Iterator
from random import Random

from domain.games.kanno.commands import Pass
from domain.games.kanno.events import Unit
from domain.games.kanno.march import destinations, ready
from domain.games.kanno.plans import Plan, best_first, rivals_can_answer, roughly_best
from domain.games.kanno.valuation import power, prospects, steps_to_front
from domain.games.kanno.war import War, has_general
from domain.kit import Command

WORTH_A_MARCH = 0.1  # A march must gain more than this many points.
WHIM = 0.3  # The bot overrates a march by up to this share of its gain.


def easy(war: War, random: Random) -> Command:
    """Choose the march that gains most at once, but only one a go while a rival can answer."""
    side = war.to_move
    assert side
    if war.marched_this_go and rivals_can_answer(war):
        return Pass()
    plans = list(_gainful_marches(war, side)) or list(_marches_to_the_front(war, side))
    return roughly_best(plans, WHIM, random).command() if plans else Pass()


def _gainful_marches(war: War, side: str) -> Iterator[Plan]:
    """Yield the marches that add more where they arrive than they take from where they leave."""
    areas = prospects(war, side)
    now = {name: area.worth(area.garrison) for name, area in areas.items()}
    for origin, units in ready(war, side).items():
        home = areas[origin]
        for stack in _stacks(units):
            force = power(stack)
            # What stays is rounded, so that an area that everyone leaves counts as empty.
            loss = now[origin] - home.worth(round(home.garrison - force, 6))
            for to in destinations(war, stack):
                gain = areas[to].worth(areas[to].garrison + force) - now[to] - loss
                if gain > WORTH_A_MARCH:
                    yield Plan(gain, stack, to)


def _stacks(units: list[Unit]) -> list[list[Unit]]:
    """Return the stacks to try: the weakest unit, the best half, all but the weakest, and all."""
    ranked = best_first(units)
    sizes = sorted({len(ranked) // 2, len(ranked) - 1} - {0})
    return [ranked[-1:], *(ranked[:size] for size in sizes), ranked] if sizes else [ranked]


def _marches_to_the_front(war: War, side: str) -> Iterator[Plan]:
    """Yield marches that bring idle troops nearer the front, where the next march may gain."""
    areas = prospects(war, side)
    for origin, units in ready(war, side).items():
        if areas[origin].threat:
            continue
        stack = best_first(units)
        steps = steps_to_front(war, side, with_general=has_general(stack))
        for to in destinations(war, stack):
            if 0 < steps.get(to, 0) < steps.get(origin, 0) and not areas[to].enemy:
                yield Plan(power(stack), stack, to)
