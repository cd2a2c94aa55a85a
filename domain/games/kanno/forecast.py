"""Work out how a battle between two forces is likely to end."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from domain.games.kanno.events import Unit
from domain.games.kanno.odds import survivors

Force = tuple[int, int, int]
"""A force counts its units, generals and dice. It is a plain tuple, as bots add up thousands."""

NOBODY: Force = (0, 0, 0)
GENERAL = 2  # A general is worth this many bands.
MOST_DICE = 40  # A battle with more dice on one side is scaled down.


class Forecast(NamedTuple):
    win: float  # This is the chance of being left the larger side.
    defeat: float
    lost: float  # Our expected loss is `lost` and theirs is `slain`, both in bands.
    slain: float


def force_of(units: Iterable[Unit]) -> Force:
    skills = [unit.skill for unit in units]
    bands = skills.count(0)
    return len(skills), len(skills) - bands, bands + sum(skills)


def joined(one: Force, other: Force) -> Force:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]


def without(whole: Force, part: Force) -> Force:
    return whole[0] - part[0], whole[1] - part[1], whole[2] - part[2]


@lru_cache(maxsize=1 << 15)
def forecast(ours: Force, theirs: Force) -> Forecast:
    scale = ceil(max(ours[2], theirs[2]) / MOST_DICE)
    if scale > 1:
        small = forecast(_shrunk(ours, scale), _shrunk(theirs, scale))
        return small._replace(lost=small.lost * scale, slain=small.slain * scale)
    (we, lost), (they, slain) = _under_fire(ours, theirs[2]), _under_fire(theirs, ours[2])
    win = sum([chance * sum(they[:left]) for left, chance in enumerate(we)])
    defeat = sum([chance * sum(we[:left]) for left, chance in enumerate(they)])
    return Forecast(win, defeat, lost, slain)


def _shrunk(force: Force, scale: int) -> Force:
    return ceil(force[0] / scale), ceil(force[1] / scale), ceil(force[2] / scale)


@lru_cache(maxsize=1 << 12)
def _under_fire(force: Force, dice: int) -> tuple[tuple[float, ...], float]:
    """Return the chance of each number of survivors, and the expected loss in bands."""
    units, generals, _ = force
    chances = survivors(units, dice)
    lost = (units - left + (GENERAL - 1) * max(0, generals - left) for left in range(units + 1))
    return chances, sum(chance * bands for chance, bands in zip(chances, lost, strict=True))
