"""Improve one round by local search: swap two people while that lowers the cost of the pairs."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from operator import itemgetter
from random import Random

from domain.tournament.pairing.field import Contender, Tables

APART, CLUB = 100, 1


def kept_apart(field: Sequence[Contender]) -> Iterator[tuple[int, set[int], list[int]]]:
    """Yield each position in the field, those it must avoid, and its club, itself included."""
    position = {each.id: n for n, each in enumerate(field)}
    apart: list[set[int]] = [set() for _ in field]
    clubs: dict[str | None, list[int]] = {}
    for n, each in enumerate(field):
        for other in each.apart & position.keys():
            apart[n].add(position[other])
            apart[position[other]].add(n)
        if each.club is not None:
            clubs.setdefault(each.club, []).append(n)
    return ((n, apart[n], clubs.get(each.club, [])) for n, each in enumerate(field))


def clash_costs(field: Sequence[Contender]) -> list[list[int]]:
    costs = [[0] * len(field) for _ in field]
    for n, apart, club in kept_apart(field):
        for other in club:
            costs[n][other] = CLUB
        for other in apart:
            costs[n][other] = APART
        costs[n][n] = 0
    return costs


def neighbours(place: int, reach: int, count: int) -> list[int]:
    """Return the places within reach, nearest first."""
    around = (other for gap in range(1, reach + 1) for other in (place + gap, place - gap))
    return [other for other in around if 0 <= other < count]


class Room:
    """A room swaps people between tables, in place. A pair costs `costs[a][b]`, or 0 if a is b."""

    def __init__(self, tables: Tables, costs: Sequence[Sequence[int]]) -> None:
        self.tables, self.costs, self.work = tables, costs, 0
        self.table_of = {each: n for n, table in enumerate(tables) for each in table}
        self.people = sorted(self.table_of)
        self._pick = [itemgetter(*table) for table in tables]

    def cost(self, person: int) -> int:
        total: int = sum(self._pick[self.table_of[person]](self.costs[person]))
        return total

    def total(self) -> int:
        return sum(map(self.cost, self.people)) // 2

    def best_swap(self, person: int, others: Iterable[int]) -> tuple[int, int] | None:
        """Return the best swap's change in cost, and its partner. The first wins a tie."""
        costs, pick, table_of = self.costs, self._pick, self.table_of
        home, mine, now = table_of[person], costs[person], self.cost(person)
        at_home, best = pick[home], None
        for other in others:
            self.work += 1
            if (away := table_of[other]) != home:
                theirs, at_away = costs[other], pick[away]
                change = sum(at_away(mine)) + sum(at_home(theirs)) - sum(at_away(theirs))
                change -= now + 2 * mine[other]
                if best is None or change < best[0]:
                    best = change, other
        return best

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        for n, leaves, joins in ((here, one, other), (there, other, one)):
            table = self.tables[n]
            table[table.index(leaves)] = joins
            self.table_of[joins], self._pick[n] = n, itemgetter(*table)

    def improve(self, person: int, others: Iterable[int]) -> bool:
        best = self.best_swap(person, others)
        if best is None or best[0] >= 0:
            return False
        self.swap(person, best[1])
        return True

    def some(self, count: int, random: Random) -> list[int]:
        """Sample up to `count` evenly spaced people, beginning at a random one."""
        people = self.people
        stride = ceil(len(people) / count)
        run = people[random.randrange(stride) :: stride]
        cut = random.randrange(len(run))
        return run[cut:] + run[:cut]
