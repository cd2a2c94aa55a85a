"""Decide who takes which seat, once the tables are formed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from random import Random

from domain.tournament.pairing.field import Contender

EVENING_WORK = 1_200_000  # The search stops after visiting this many tables.


def wear(contender: Contender, size: int) -> list[int]:
    """Count how often the contender has had each seat. A table of this size counts double."""
    return [
        sum(2 if of == size else 1 for had, of in contender.seats if had == seat)
        for seat in range(size)
    ]


def seated(table: Sequence[Contender], random: Random) -> list[str]:
    """Return the order that repeats the fewest seats, searching over subsets. Lots break ties."""
    best: dict[int, tuple[int, tuple[tuple[int, str], ...]]] = {0: (0, ())}
    for contender in random.sample(table, len(table)):
        worn, before, best = wear(contender, len(table)), best, {}
        for taken, (cost, order) in before.items():
            for seat, times in enumerate(worn):
                after = taken | 1 << seat
                if after != taken and (after not in best or cost + times < best[after][0]):
                    best[after] = cost + times, (*order, (seat, contender.id))
    [(_, order)] = best.values()
    return [each for _, each in sorted(order)]


def sides_due(playing: Sequence[Contender], size: int) -> list[int]:
    """Give each person a seat, a new one if possible, using each seat once for every table.

    Neighbours in `playing` get different seats, so that they can still share a table.
    """
    holders: list[list[int]] = [[] for _ in range(size)]
    room = len(playing) // size
    new = [set(range(size)) - {seat for seat, _ in each.seats} for each in playing]

    def place(person: int, tried: set[int]) -> bool:
        """Put the person in a new seat that has room, moving others on to make some if need be."""
        for seat in sorted(new[person] - tried, key=lambda seat: len(holders[seat])):
            tried.add(seat)
            if len(holders[seat]) >= room:
                moved = next((each for each in holders[seat][::-1] if place(each, tried)), None)
                if moved is None:
                    continue
                holders[seat].remove(moved)
            holders[seat].append(person)
            return True
        return False

    for person in [each for each in range(len(playing)) if not place(each, set())]:
        min(holders, key=len).append(person)
    due = {person: seat for seat, people in enumerate(holders) for person in people}
    return [due[person] for person in range(len(playing))]


def even_out(tables: Sequence[list[int]], random: Random) -> None:
    """Reorder a whole league's tables, so that everybody has each seat about equally often."""
    for table in tables:
        random.shuffle(table)
    for size in sorted({len(table) for table in tables}):
        alike = [table for table in tables if len(table) == size]
        pairs = list(combinations(range(size), 2))
        work, uneven = 0, True
        while uneven and work < EVENING_WORK * len(alike) // len(tables):
            uneven = sum(_balance(alike, one, other) for one, other in pairs) > 0
            work += len(alike) * len(pairs)


def _balance(tables: Sequence[list[int]], one: int, other: int) -> bool:
    """Share two seats out evenly, and say whether there was need.

    Each table links the two people in these seats. A walk along the links leaves a person by one
    seat and arrives by the other, so only its ends are out of balance, and only by one.
    """
    lead = Counter(table[one] for table in tables)
    lead.subtract(Counter(table[other] for table in tables))
    if all(abs(each) <= 1 for each in lead.values()):
        return False
    links: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for n, table in enumerate(tables):
        links[table[one]][n] = links[table[other]][n] = table
    for only_odd in (True, False):
        for start, left in links.items():
            if only_odd and len(left) % 2 == 0:
                continue
            here = start
            while links[here]:
                n, table = links[here].popitem()
                there = table[one] + table[other] - here
                del links[there][n]
                table[one], table[other], here = here, there, there
    return True
