"""Pairing takes a field of contenders, and gives back a draw."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

Tables = list[list[int]]  # These are one round's tables, with people as numbers.
Pair = tuple[str, str]


class Contender(NamedTuple):
    id: str
    score: Fraction
    seats: Sequence[tuple[int, int]]  # It holds the seat and the table's size in each round played.
    byes: int
    met: Mapping[str, int]  # It counts meetings with other entrants, some of whom may have left.
    apart: Set[str]  # The contender is to be kept from these entrants.
    club: str | None  # It is set only if members of one club are to be kept apart.
    rank: int = 0  # This is the rank in the standings, after tie-breaks.


class Draw(NamedTuple):
    tables: list[list[str]]  # Each table is in seat order.
    byes: list[str]


def pairs_at(*tables: Sequence[str]) -> list[Pair]:
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def count_rematches(rounds: Iterable[Iterable[Sequence[str]]]) -> int:
    """Count every meeting of two people after their first."""
    pairs = (pair for tables in rounds for pair in pairs_at(*tables))
    return sum(times - 1 for times in Counter(pairs).values())
