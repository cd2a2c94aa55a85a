"""Estimate what each area is worth to a side, given the power that the side puts there."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.games.kanno.combat import HITS_FROM
from domain.games.kanno.events import Unit
from domain.games.kanno.war import PHASES, War

HIT_CHANCE = (7 - HITS_FROM) / 6
DENIAL = 1.5  # A point taken from a rival counts this many times one that nobody had.
RAID_CHANCE = 0.4  # An enemy next door attacks with this chance, since it has other places to go.
BLOODSHED = 0.6  # A one-sided battle costs its loser this many points.


class Prospect(NamedTuple):
    """A prospect is an area as one side sees it."""

    stake: float  # This many points depend on holding the area.
    held: bool
    garrison: float  # This is the side's own power there.
    enemy: float  # This is the power of the strongest enemy there.
    threat: float  # An enemy with this much power can come before control is settled.

    def worth(self, garrison: float) -> float:
        """Return the points to be expected from the area, with this much power in it."""
        if not garrison and (self.enemy or not self.held):
            return 0
        kept = self.stake
        if self.threat:
            kept *= 1 - RAID_CHANCE * odds(self.threat, garrison)
        if not self.enemy:
            return kept
        win = odds(garrison, self.enemy)
        return kept * win + BLOODSHED * (win - 0.5)


def power(units: Iterable[Unit]) -> float:
    """Add the units to their expected hits. The side with more is likely to end the larger."""
    return sum([1 + (unit.skill or 1) * HIT_CHANCE for unit in units])


def odds(ours: float, theirs: float) -> float:
    """Estimate the chance that our power beats theirs."""
    return 1 / (1 + (theirs / ours) ** 4)


def prospects(war: War, side: str) -> dict[str, Prospect]:
    areas = war.realm.areas
    garrison, enemy, threat = (dict.fromkeys(areas, 0.0) for _ in range(3))
    for area, camp in war.camps.items():
        for owner, units in camp.items():
            if owner == side:
                garrison[area] = power(units)
                continue
            force = power(units)
            enemy[area] = max(enemy[area], force)
            if war.phase == PHASES:
                free = war.marches_left[owner] and len(camp) == 1
                force = power(unit for unit in units if not unit.moved) if free else 0
            for near in areas[area].land:
                threat[near] = max(threat[near], force)
    return {
        name: Prospect(
            area.value * (DENIAL if name in war.control else 1),
            war.control.get(name) == side,
            garrison[name],
            enemy[name],
            threat[name],
        )
        for name, area in areas.items()
    }


def steps_to_front(war: War, side: str, *, with_general: bool) -> dict[str, int]:
    """Count the marches from each area to the nearest that the side doesn't hold, if any."""
    areas = war.realm.areas
    queue = [area for area in areas if war.control.get(area) != side]
    steps = dict.fromkeys(queue, 0)
    for area in queue:
        for near in areas[area].neighbours(with_general=with_general):
            if near not in steps:
                steps[near] = steps[area] + 1
                queue.append(near)
    return steps
