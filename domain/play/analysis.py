"""Estimate each seat's chance of winning, and how much of it a move gave away."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import sqrt
from random import Random
from statistics import pstdev
from typing import NamedTuple

from msgspec.structs import replace

from domain.chance import DiceAhead, NoChance, RandomChance
from domain.events import Command
from domain.play.bots import choose
from domain.play.playout import LONGEST, after_move, side
from domain.play.sight import Sight
from domain.play.state import Play
from domain.result import Result

PLAYOUTS = 200  # A game with no forecaster is played out at random this often for one estimate.
ROLLS = 60  # With a forecaster, a move's dice are rolled this often to find what it was worth.
Timer = Callable[[], Callable[[], bool]]  # Each estimate starts one, and stops when it runs out.


class Weighing(NamedTuple):
    expected: list[float]  # These are the seats' chances after the move, before any dice.
    loss: float
    better: Command | None  # It is None unless there is a loss.


class Analyst:
    """An analyst uses the game's own forecaster if it has one, and otherwise random playouts."""

    def __init__(self, random: Random, timer: Timer) -> None:
        self._random, self._dice, self._timer = random, RandomChance(random), timer

    def chances(self, play: Play) -> list[float]:
        """Return each seat's chance of winning. Partners each have their side's."""
        if result := play.result:
            return spoils(play, result)
        if forecaster := play.rules.coach.forecaster:
            return by_side(play, forecaster(play.state))
        return _means(self._times(lambda: self._played_out(play), PLAYOUTS))

    def best(self, play: Play, seat: int) -> Command | None:
        """Return the expert's move, as far as it can be found in the time."""
        return choose(play, seat, "expert", self._random, self._timer())

    def weigh(self, play: Play, seat: int, move: Command) -> Weighing:
        """Weigh a move by what its seat knew, and before its dice. Doubt counts in its favour."""
        (worth, doubt), best = self._worth(play, seat, move), self.best(play, seat)
        if best is None or best == move:
            return Weighing(worth, 0, None)
        other, other_doubt = self._worth(play, seat, best)
        loss = round(other[seat] - worth[seat] - 2 * sqrt(doubt**2 + other_doubt**2), 3)
        return Weighing(worth, loss, best) if loss > 0 else Weighing(worth, 0, None)

    def _worth(self, play: Play, seat: int, move: Command) -> tuple[list[float], float]:
        """Return the chances after a move, and the standard error of its own seat's."""
        rules, known = play.rules, play.seen(Sight(seat))
        if rules.coach.forecaster:
            with suppress(DiceAhead):
                return self.chances(after_move(play, seat, move, NoChance())), 0

        def once() -> list[float]:
            state = rules.guess(known, seat, self._random) if rules.guess else known
            after = after_move(replace(play, state=state), seat, move, self._dice)
            return self.chances(after) if rules.coach.forecaster else self._played_out(after)

        ends = self._times(once, ROLLS if rules.coach.forecaster else PLAYOUTS)
        # A win and a loss are added, so that a few equal outcomes don't pass for certainty.
        return _means(ends), pstdev([0, 1, *(end[seat] for end in ends)]) / sqrt(len(ends))

    def _times(self, once: Callable[[], list[float]], most: int) -> list[list[float]]:
        in_time, ends = self._timer(), [once()]
        while len(ends) < most and in_time():
            ends.append(once())
        return ends

    def _played_out(self, play: Play) -> list[float]:
        for _ in range(LONGEST):
            if result := play.result:
                return spoils(play, result)
            seat = play.waiting_for[0]
            if not (moves := play.rules.legal_moves(play.state, seat)):
                break
            play = after_move(play, seat, self._random.choice(moves), self._dice)
        seats = range(play.setting.seats)
        return by_side(play, [(seat not in play.retired) / len(seats) for seat in seats])


def by_side(play: Play, shares: Sequence[float]) -> list[float]:
    return [sum(shares[each] for each in side(play, seat)) for seat in range(play.setting.seats)]


def _means(ends: Sequence[Sequence[float]]) -> list[float]:
    return [sum(column) / len(ends) for column in zip(*ends, strict=True)]


def spoils(play: Play, result: Result) -> list[float]:
    """Return each seat's part of the win, which is split between sides that share it."""
    seats, winners = range(play.setting.seats), result.winners
    return by_side(play, [(seat in winners) / (len(winners) or 1) for seat in seats])
