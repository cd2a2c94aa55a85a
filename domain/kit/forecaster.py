"""A forecaster turns a game's own measures of a position into each seat's chance of winning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from math import exp
from operator import mul
from typing import Generic, TypeVar

import msgspec

State = TypeVar("State")
Rows = Sequence[Sequence[float] | None]
WEIGHTS_FILE = "chances.json"


@dataclass(frozen=True)
class Forecaster(Generic[State]):
    """`measure` gives a row of numbers for each seat, or None for one that can't win.

    A row after the seats' stands for nobody winning. `velodrome calibrate --fit` writes a weight
    for each column to the package's `chances.json`.
    """

    package: str
    measure: Callable[[State], Rows]

    @cached_property
    def weights(self) -> list[float]:
        written = (files(self.package) / WEIGHTS_FILE).read_bytes()
        return msgspec.json.decode(written, type=list[float])

    def __call__(self, state: State) -> list[float]:
        return shares(self.measure(state), self.weights)


def shares(rows: Rows, weights: Sequence[float]) -> list[float]:
    """Share a whole out between the rows, by the softmax of their weighted sums."""
    sums = [None if row is None else sum(map(mul, row, weights)) for row in rows]
    most = max((each for each in sums if each is not None), default=0)
    odds = [0.0 if each is None else exp(each - most) for each in sums]
    return [each / (sum(odds) or 1) for each in odds]
