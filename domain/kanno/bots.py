"""The easy bot. The stronger ones are in `strategy`."""

from collections.abc import Iterator
from random import Random

from domain.events import Command
from domain.kanno.commands import Pass
from domain.kanno.events import Unit
from domain.kanno.march import destinations, ready
from domain.kanno.plans import Plan, best_first, rivals_can_answer, roughly_best
from domain.kanno.valuation import power, prospects, steps_to_front
from domain.kanno.war import War, has_general

WORTH_A_MARCH = 0.1  # in points
WHIM = 0.3  # how far the bot may overrate a march


def easy(war: War, random: Random) -> Command:
    """Makes the march that gains most at once, one a go while a rival can still answer."""
    side = war.to_move
    assert side
    if war.marched_this_go and rivals_can_answer(war):
        return Pass()
    plans = list(_gainful_marches(war, side)) or list(_marches_to_the_front(war, side))
    return roughly_best(plans, WHIM, random).command() if plans else Pass()


def _gainful_marches(war: War, side: str) -> Iterator[Plan]:
    """Those that add more where they arrive than they take from where they leave."""
    areas = prospects(war, side)
    now = {name: area.worth(area.garrison) for name, area in areas.items()}
    for origin, units in ready(war, side).items():
        home = areas[origin]
        for stack in _stacks(units):
            force = power(stack)
            # Rounded, so that an area that everyone leaves counts as empty.
            loss = now[origin] - home.worth(round(home.garrison - force, 6))
            for to in destinations(war, stack):
                gain = areas[to].worth(areas[to].garrison + force) - now[to] - loss
                if gain > WORTH_A_MARCH:
                    yield Plan(gain, stack, to)


def _stacks(units: list[Unit]) -> list[list[Unit]]:
    """The least unit alone, or with the best in front: half, all but one, or all."""
    ranked = best_first(units)
    sizes = sorted({len(ranked) // 2, len(ranked) - 1} - {0})
    return [ranked[-1:], *(ranked[:size] for size in sizes), ranked] if sizes else [ranked]


def _marches_to_the_front(war: War, side: str) -> Iterator[Plan]:
    """Troops in the rear gain nothing by one march, but may by the next."""
    areas = prospects(war, side)
    for origin, units in ready(war, side).items():
        if areas[origin].threat:
            continue
        stack = _stacks(units)[-1]
        steps = steps_to_front(war, side, with_general=has_general(stack))
        for to in destinations(war, stack):
            if 0 < steps.get(to, 0) < steps.get(origin, 0) and not areas[to].enemy:
                yield Plan(power(stack), stack, to)
