"""What pairing knows about the entrants, and what it gives back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

Tables = list[list[int]]  # of one round, with people as numbers
Pair = tuple[str, str]


class Contender(NamedTuple):
    id: str
    score: Fraction
    seats: Sequence[tuple[int, int]]  # (seat, table size) in each round played
    byes: int
    met: Mapping[str, int]  # how often with each other entrant, some of whom may have left
    apart: Set[str]  # those to be kept from
    club: str | None  # set where members of one club are to be kept apart
    rank: int = 0  # in the standings, with their tie-breaks


class Draw(NamedTuple):
    tables: list[list[str]]  # each in seat order
    byes: list[str]


def pairs_at(*tables: Sequence[str]) -> list[Pair]:
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def count_rematches(rounds: Iterable[Iterable[Sequence[str]]]) -> int:
    """Every meeting of two people after their first counts one."""
    pairs = (pair for tables in rounds for pair in pairs_at(*tables))
    return sum(times - 1 for times in Counter(pairs).values())
