"""Chance is passed in, and only its results go into events."""

from collections.abc import Sequence
from random import Random
from typing import NoReturn, Protocol, TypeVar

T = TypeVar("T")


class Chance(Protocol):
    def roll(self, dice: int) -> tuple[int, ...]:
        """Roll six-sided dice."""

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        """Draw from a bag without putting back."""


class RandomChance:
    def __init__(self, source: Random) -> None:
        self._source = source

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple(self._source.choices(range(1, 7), k=dice))

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        return tuple(self._source.sample(bag, count))


class DiceAhead(Exception):
    """The rules have come to a roll that this chance won't give."""


class NoChance:
    """A preview's chance: it stops at the first roll, so there is nothing to learn from it."""

    def roll(self, *_: object) -> NoReturn:
        raise DiceAhead

    draw = roll
