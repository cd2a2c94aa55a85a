"""The rules are handed their source of chance, and only its results go into events."""

from collections.abc import Sequence
from random import Random
from typing import NoReturn, Protocol, TypeVar

T = TypeVar("T")


class Chance(Protocol):
    def roll(self, dice: int) -> tuple[int, ...]:
        """Roll six-sided dice."""

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        """Draw from a bag without replacement."""


class RandomChance:
    def __init__(self, source: Random) -> None:
        self._source = source

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple(self._source.choices(range(1, 7), k=dice))

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        return tuple(self._source.sample(bag, count))


class DiceAhead(Exception):
    """The rules have asked for a roll or a draw that this source of chance won't give."""


class NoChance:
    """This stops a preview at its first roll or draw, so that the preview gives nothing away."""

    def roll(self, *_: object) -> NoReturn:
        raise DiceAhead

    draw = roll
