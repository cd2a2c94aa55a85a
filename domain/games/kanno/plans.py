"""All the bots share these steps in choosing a march."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from domain.games.kanno.commands import March
from domain.games.kanno.events import Unit
from domain.games.kanno.realm import MOST_UNITS
from domain.games.kanno.war import War


class Plan(NamedTuple):
    gain: float
    stack: list[Unit]
    to: str

    def command(self) -> March:
        return March(tuple(unit.id for unit in self.stack), self.to)


def roughly_best(plans: Iterable[Plan], whim: float, random: Random) -> Plan:
    """Return the best plan after overrating each by up to `whim`, so that games differ."""
    return max(plans, key=lambda plan: plan.gain * (1 + whim * random.random()))


def best_first(units: list[Unit]) -> list[Unit]:
    """Sort the units by skill, best first, and keep no more than one march may name."""
    return sorted(units, key=lambda unit: -unit.skill)[:MOST_UNITS]


def rivals_can_answer(war: War) -> bool:
    return any(left for side, left in war.marches_left.items() if side != war.to_move)
