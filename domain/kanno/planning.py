"""A beam search for the marches that a side should make with the rest of its phase."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.kanno.commands import MOST_UNITS, March
from domain.kanno.events import Unit
from domain.kanno.forecast import Force, force_of, joined, without
from domain.kanno.march import destinations, ready
from domain.kanno.outlook import Outlook
from domain.kanno.war import War

WIDTH = 4  # plans kept at each depth
SHORTLIST = 40  # marches that a plan is made from
PER_ROUTE = 2  # of which so many between the same two areas
TRIFLE = 0.02  # in points


class Option(NamedTuple):
    """A legal march."""

    gain: float  # if it were the side's only one
    origin: str
    to: str
    force: Force
    units: frozenset[str]
    pin: float

    def command(self) -> March:
        return March(tuple(sorted(self.units)), self.to)


class Campaign(NamedTuple):
    gain: float
    marches: tuple[Option, ...]
    garrisons: dict[str, Force]  # after them


def options(war: War, side: str, outlook: Outlook) -> list[Option]:
    """Best first."""
    pins = {area: outlook.pin(area) for area in war.realm.areas}
    found = []
    for origin, units in ready(war, side).items():
        for stack in _stacks(units):
            force, names = force_of(stack), frozenset(unit.id for unit in stack)
            for to in destinations(war, stack):
                gain = gain_of(outlook, outlook.garrisons, origin, to, force) + pins[to]
                found.append(Option(gain, origin, to, force, names, pins[to]))
    return sorted(found, key=lambda option: (-option.gain, option.origin, option.to))


def gain_of(
    outlook: Outlook, garrisons: dict[str, Force], origin: str, to: str, force: Force
) -> float:
    worth, here, there = outlook.worth, garrisons[origin], garrisons[to]
    leaving = worth(origin, without(here, force)) - worth(origin, here)
    return leaving + worth(to, joined(there, force)) - worth(to, there)


def best_campaign(outlook: Outlook, ranked: list[Option], marches: int) -> Campaign:
    shortlist = list(_varied(ranked))[:SHORTLIST]
    best = Campaign(0, (), outlook.garrisons)
    beam = [best]
    for _ in range(marches):
        steps = [step for plan in beam for step in _next_steps(outlook, plan, shortlist)]
        kept: dict[frozenset[Option], Campaign] = {}
        for gain, plan, option in sorted(steps, key=lambda step: -step[0]):
            longer = _extended(plan, option, gain)
            kept.setdefault(frozenset(longer.marches), longer)
            if len(kept) == WIDTH:
                break
        beam = list(kept.values())
        if not beam or beam[0].gain < best.gain + TRIFLE:
            break
        best = beam[0]
    return best


def _next_steps(
    outlook: Outlook, plan: Campaign, shortlist: list[Option]
) -> Iterator[tuple[float, Campaign, Option]]:
    gone = {unit for march in plan.marches for unit in march.units}
    touched = {area for march in plan.marches for area in (march.origin, march.to)}
    for option in shortlist:
        gain, origin, to, force, units, pin = option
        if origin in touched or to in touched:
            if not gone.isdisjoint(units):
                continue
            gain = gain_of(outlook, plan.garrisons, origin, to, force)
            gain += 0 if to in touched else pin
        yield plan.gain + gain, plan, option


def _extended(plan: Campaign, march: Option, gain: float) -> Campaign:
    changed = {
        march.origin: without(plan.garrisons[march.origin], march.force),
        march.to: joined(plan.garrisons[march.to], march.force),
    }
    return Campaign(gain, (*plan.marches, march), plan.garrisons | changed)


def _varied(ranked: list[Option]) -> Iterator[Option]:
    seen: dict[tuple[str, str], int] = {}
    for option in ranked:
        route = option.origin, option.to
        seen[route] = seen.get(route, 0) + 1
        if seen[route] <= PER_ROUTE:
            yield option


def _stacks(units: list[Unit]) -> list[list[Unit]]:
    """A few sizes with the best in front, and a few with the least, so that two can share a camp."""
    ranked = sorted(units, key=lambda unit: -unit.skill)[:MOST_UNITS]
    count = len(ranked)
    heads = sorted(size for size in {1, count // 2, count - 2, count - 1, count} if size > 0)
    tails = sorted(size for size in {1, count // 2} if 0 < size < count)
    return [ranked[:size] for size in heads] + [ranked[-size:] for size in tails]
