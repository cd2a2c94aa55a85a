"""Add games up, to show who wins, how long they take, and where things happen."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import Annotated, TypeVar

from msgspec import Struct

from domain.table.state import Table
from projections.history import Line
from projections.views import View, about

A_WIN = 27_720  # A win divides evenly among up to 12 winners, so sums are exact in any order.
Z = 1.959964  # This z-score gives a 95% interval.
K = TypeVar("K", str, int)


class Tally(Struct, frozen=True, omit_defaults=True):
    """A tally sums up games. Its size depends on the board and the longest game alone."""

    games: int = 0
    unfinished: int = 0
    sat: dict[str, int] = {}  # It counts games that ended, by seat number or by bot level.
    won: dict[str, int] = {}
    lengths: dict[int, int] = {}
    spots: dict[str, int] = {}

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            self.unfinished + other.unfinished,
            _sum(self.sat, other.sat),
            _sum(self.won, other.won),
            _sum(self.lengths, other.lengths),
            _sum(self.spots, other.spots),
        )


class WinRateView(View, frozen=True):
    games: Annotated[int, about("How many of its games ended.")]
    win_rate: Annotated[float, about("The share of games won. A shared win is split.")]
    low: Annotated[float, about("The lower end of Wilson's 95% interval.")]
    high: float


class LengthsView(View, frozen=True):
    median: float | None
    shortest: int | None
    longest: int | None
    counts: Annotated[dict[str, int], about("How many games had each number of moves.")]


class GamesReportView(View, frozen=True):
    games: int
    unfinished: Annotated[int, about("How many games were called off, or never ended.")]
    seats: list[WinRateView]
    bots: Annotated[dict[str, WinRateView], about("Each level's rate, if levels were mixed.")]
    turns: Annotated[
        LengthsView,
        about("The lengths of games that ended, in all seats' moves, as a replay counts."),
    ]
    heat: Annotated[dict[str, int], about("How often bikes stopped or battles fell, by place.")]


def tally_of(table: Table, history: Sequence[Line], levels: Sequence[str] = ()) -> Tally:
    """Tally one game. Given each seat's bot in `levels`, count the wins by level too."""
    rules, result = table.rules, table.result
    lines = [line for line in history if line.is_move and not line.undone]
    found = (rules.workshop.spot(line.facts) for line in lines) if rules.workshop else ()
    spots = dict(Counter(filter(None, found)))
    if not result or result.reason in rules.stalemates:
        return Tally(1, 1, spots=spots)
    sides = {rules.side_of(table.play.state, n) if rules.side_of else n for n in result.winners}
    sat, won = Counter[str](), Counter[str]()
    for seat in range(len(table.seats)):
        for key in (str(seat), *levels[seat : seat + 1]):
            sat[key] += 1
            won[key] += A_WIN // len(sides) if seat in result.winners else 0
    return Tally(1, 0, dict(sat), dict(won), {table.moves: 1}, spots)


def report(tally: Tally, seats: int = 0) -> GamesReportView:
    """Turn a tally into a report, which has rows for at least `seats` seats."""
    rates = {key: _rate(tally.won[key] / A_WIN, games) for key, games in sorted(tally.sat.items())}
    seats = max(seats, sum(map(str.isdigit, rates)))
    lengths = dict(sorted(tally.lengths.items()))
    return GamesReportView(
        tally.games,
        tally.unfinished,
        [rates.get(str(seat)) or _rate(0, 0) for seat in range(seats)],
        {level: rate for level, rate in rates.items() if not level.isdigit()},
        LengthsView(
            _median(lengths),
            min(lengths, default=None),
            max(lengths, default=None),
            {str(length): games for length, games in lengths.items()},
        ),
        dict(sorted(tally.spots.items())),
    )


def _sum(one: dict[K, int], other: dict[K, int]) -> dict[K, int]:
    return one | {key: one.get(key, 0) + count for key, count in other.items()}


def _rate(wins: float, games: int) -> WinRateView:
    if not games:
        return WinRateView(0, 0, 0, 1)
    middle = (wins + Z**2 / 2) / (games + Z**2)
    half = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    rate = wins / games
    return WinRateView(games, *(round(abs(n), 4) for n in (rate, middle - half, middle + half)))


def _median(counts: dict[int, int]) -> float | None:
    so_far = list(zip(counts, accumulate(counts.values()), strict=True))
    total = sum(counts.values())
    middles = ((total + 1) // 2, total // 2 + 1) if total else ()
    found = [next(length for length, games in so_far if games >= middle) for middle in middles]
    return sum(found) / 2 if found else None
