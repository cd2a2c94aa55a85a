"""Improve all the rounds of a league together, by tabu search."""

from collections.abc import Sequence
from itertools import chain, combinations
from random import Random

from domain.tournament.pairing.field import Tables
from domain.tournament.pairing.swaps import Room

MEETING = 100_000  # A meeting outweighs every other cost that one swap can change.
WORK = 1_500_000
CANDIDATES = 60
RISK = 0.02  # A swap that adds a rematch is taken with this chance.


def polish(rounds: Sequence[Tables], costs: list[list[int]], random: Random) -> list[Tables]:
    """Swap people to lessen rematches first and `costs` second. Meetings are added to `costs`."""
    for table in chain(*rounds):
        for one, other in combinations(table, 2):
            costs[one][other] = costs[other][one] = costs[one][other] + MEETING
    rooms = [Room(tables, costs) for tables in rounds]
    work, step = min(WORK, 100 * (len(costs) * len(rounds)) ** 2), 0
    excess = least = 0  # Both costs are relative to that at the start.
    since_best: list[tuple[Room, int, int]] = []
    barred: dict[tuple[int, int], int] = {}
    while work > 0 and (clashes := _clashes(rooms)):
        work -= len(costs) * len(rounds) // 3
        for n, person in random.sample(clashes, len(clashes)):
            room = rooms[n]
            if work <= 0 or not _clashing(room, person):
                continue
            step += 1
            others = [o for o in room.some(CANDIDATES, random) if barred.get((n, o), 0) < step]
            work -= len(others) + 15
            if not (best := _best_swap(room, person, others)):
                continue
            change, other = best
            if change > MEETING // 2 and random.random() > RISK ** round(change / MEETING):
                continue
            _swap(room, costs, person, other)
            work -= 15
            barred[n, person] = barred[n, other] = step + random.randint(2, 8)
            since_best.append((room, person, other))
            if (excess := excess + change) < least:
                least, since_best = excess, []
    for room, person, other in reversed(since_best):
        room.swap(person, other)
    return [room.tables for room in rooms]


def _clashing(room: Room, person: int) -> bool:
    return room.cost(person) > MEETING * (len(room.tables[room.table_of[person]]) - 1)


def _clashes(rooms: Sequence[Room]) -> list[tuple[int, int]]:
    return [
        (n, each) for n, room in enumerate(rooms) for each in room.people if _clashing(room, each)
    ]


def _best_swap(room: Room, person: int, others: list[int]) -> tuple[int, int] | None:
    """Return the best swap, adding back this round's own meetings, which no swap really saves."""
    size = len(room.tables[room.table_of[person]])
    by_size: dict[int, list[int]] = {}
    for other in others:
        by_size.setdefault(len(room.tables[room.table_of[other]]), []).append(other)
    swaps = [
        (best[0] + MEETING * (size + theirs - 2), best[1])
        for theirs, alike in by_size.items()
        if (best := room.best_swap(person, alike))
    ]
    return min(swaps, default=None)


def _swap(room: Room, costs: list[list[int]], one: int, other: int) -> None:
    for leaves, joins in ((one, other), (other, one)):
        for each in room.tables[room.table_of[leaves]]:
            if each != leaves:
                costs[each][leaves] = costs[leaves][each] = costs[each][leaves] - MEETING
                costs[each][joins] = costs[joins][each] = costs[each][joins] + MEETING
    room.swap(one, other)
