"""Estimate a side's lead over its rivals, area by area, for the bots that plan."""

from functools import cache
from typing import NamedTuple

from domain.games.kanno.forecast import NOBODY, Force, force_of, forecast, joined, without
from domain.games.kanno.valuation import steps_to_front
from domain.games.kanno.war import PHASES, TURNS, War

LEADER = 0.04  # A rival's points count this much more for each point that it leads the other by.
RAID_NOW = 0.6  # This is the chance that a stack which is sure to win attacks in this phase.
RAID_LATER = 0.3  # This is the same chance for the next phase, when there is time to answer.
OPENING = 0.2  # This share of a neighbouring prize counts, since it may be taken next phase.
UNSETTLED = 0.7  # This share of an area's points counts in a turn's first phase.
REAR = 0.04  # A unit costs this many points for each march between it and the front.


class Army(NamedTuple):
    side: str
    force: Force


class Raid(NamedTuple):
    origin: str
    side: str
    force: Force
    chance: float


Target = tuple[str, Army, float]  # A target is an area, its army, and what it is worth to that.


class Outlook:
    """An outlook values one side's marches, supposing that its rivals stay where they are."""

    def __init__(self, war: War, side: str, band: float) -> None:
        """Value a band at `band` points for each turn that it has still to serve."""
        self._war, self._side, self._areas = war, side, war.realm.areas
        phases_to_come = (TURNS - war.turn + 1) * PHASES - war.phase
        self._goes_on = phases_to_come > 0
        self._band = band * phases_to_come / PHASES
        self._urgency = 1 if war.phase == PHASES else UNSETTLED
        self._weights = _weights(war, side)
        self._steps = steps_to_front(war, side, with_general=True)
        self._known: dict[tuple[str, Force], float] = {}
        self._enemies: dict[str, Army] = {}
        self._raids: dict[str, list[Raid]] = {area: [] for area in self._areas}
        self._garrisons = dict.fromkeys(self._areas, NOBODY)
        self._surroundings = cache(self._look_around)
        self._survey()
        self._pins = {area: self._pin(area) for area in self._areas}

    def gain(self, origin: str, to: str, stack: Force) -> float:
        """Return the points that a march adds to the side's lead."""
        here, there = self._garrisons[origin], self._garrisons[to]
        leaving = self._worth(origin, without(here, stack)) - self._worth(origin, here)
        arriving = self._worth(to, joined(there, stack)) - self._worth(to, there)
        return leaving + arriving + self._pins[to]

    def total(self) -> float:
        """Return the side's lead as things stand, which is what `gain` gives the change in."""
        return sum(self._worth(area, ours) for area, ours in self._garrisons.items())

    def _worth(self, area: str, ours: Force) -> float:
        """Return the points that the area adds to the side's lead, with this force in it."""
        worth = self._known.get((area, ours))
        if worth is None:
            worth = self._held(area, ours, self._raids[area])
            if ours[0] and self._goes_on:
                worth += self._position(area, ours)
            self._known[area, ours] = worth
        return worth

    def _pin(self, area: str) -> float:
        """Return what the side's other areas gain if the enemy in this one is pinned."""
        if self._war.phase < PHASES or area not in self._enemies or self._garrisons[area][0]:
            return 0
        gain = 0.0
        for near in self._areas[area].neighbours(with_general=True):
            raids, ours = self._raids[near], self._garrisons[near]
            others = [raid for raid in raids if raid.origin != area]
            if len(others) < len(raids):
                gain += self._held(near, ours, others) - self._held(near, ours, raids)
        return gain

    def _survey(self) -> None:
        war = self._war
        for area, camp in sorted(war.camps.items()):
            for side, units in camp.items():
                force = force_of(units)
                if side == self._side:
                    self._garrisons[area] = force
                    continue
                if area not in self._enemies or force > self._enemies[area].force:
                    self._enemies[area] = Army(side, force)
                fresh = force_of(unit for unit in units if not unit.moved)
                marches = war.marches_left[side] if len(camp) == 1 else 0
                if marches and fresh[0]:
                    self._threaten(Raid(area, side, fresh, RAID_NOW * marches / (marches + 1)))
                elif self._goes_on:
                    self._threaten(Raid(area, side, force, RAID_LATER))

    def _threaten(self, raid: Raid) -> None:
        for near in self._areas[raid.origin].neighbours(with_general=raid.force[1] > 0):
            lure = self._areas[near].value ** 0.5
            self._raids[near].append(raid._replace(chance=min(0.9, raid.chance * lure)))

    def _held(self, area: str, ours: Force, raids: list[Raid]) -> float:
        enemy = self._enemies.get(area)
        if enemy and not ours[0]:
            return self._prize(area, enemy.side)
        if enemy:
            worth, _ = self._battle(area, ours, *enemy)
        else:
            worth = self._prize(area, self._side if ours[0] else self._war.control.get(area))
        for _, side, force, chance in raids:
            raiders = joined(force, enemy.force) if enemy and enemy.side == side else force
            raided, defeat = self._battle(area, ours, side, raiders)
            if raided < worth:
                worth += chance * defeat * (raided - worth)  # A rival comes if it expects to win.
        return worth

    def _battle(self, area: str, ours: Force, side: str, theirs: Force) -> tuple[float, float]:
        """Return what a battle adds to the side's lead, and the chance of defeat."""
        if not ours[0]:
            return self._prize(area, side), 1
        win, defeat, lost, slain = forecast(ours, theirs)
        weights = self._weights
        undecided = (1 - win - defeat) * weights[self._war.control.get(area)]
        land = (win + defeat * weights[side] + undecided) * self._areas[area].value
        return land * self._urgency - self._band * (lost + slain * weights[side]), defeat

    def _prize(self, area: str, side: str | None) -> float:
        return self._areas[area].value * self._weights[side] * self._urgency

    def _position(self, area: str, ours: Force) -> float:
        """Value what a force could take from here next phase, less its way to the front."""
        undefended, defended = self._surroundings(area, ours[1] > 0)
        fought = (self._battle(near, ours, *enemy)[0] - prize for near, enemy, prize in defended)
        *_, second, best = sorted([*undefended, *fought])
        reach = best + second / 2 if ours[0] > 1 else best
        return OPENING * reach - REAR * ours[0] * max(0, self._steps.get(area, 0) - 1)

    def _look_around(self, area: str, with_general: bool) -> tuple[list[float], list[Target]]:
        """Return the prizes that are next door for the taking, and those that an enemy holds."""
        undefended, defended = [0.0, 0.0], []
        for near in self._areas[area].neighbours(with_general=with_general):
            if enemy := self._enemies.get(near):
                defended.append((near, enemy, self._prize(near, enemy.side)))
            elif not self._garrisons[near][0]:
                holder = self._war.control.get(near)
                undefended.append(self._prize(near, self._side) - self._prize(near, holder))
        return undefended, defended


def _standing(war: War, side: str) -> float:
    """Return a side's points, with its score so far spread over the turns that are left."""
    return war.points(side) + war.score_of(side) / (TURNS - war.turn + 1)


def _weights(war: War, side: str) -> dict[str | None, float]:
    """Return what each holder's point is worth to this side. The leading rival's hurts most."""
    one, other = (rival for rival in war.order if rival != side)
    tilt = max(-0.4, min(0.4, LEADER * (_standing(war, one) - _standing(war, other))))
    return {side: 1, None: 0, one: -0.5 - tilt, other: -0.5 + tilt}
