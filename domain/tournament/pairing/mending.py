"""Adapt a league's remaining rounds after people have left or joined.

Nothing here is left to chance, so the schedule that is shown is the one that will be played.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import chain
from random import Random

from domain.tournament.pairing.field import Contender, Draw, pairs_at
from domain.tournament.pairing.sizes import table_sizes

APART, REMATCH, CLUB = 10**6, 10**2, 1
NEAR = 40  # This many tables or people are considered for one seat.

Rounds = Sequence[Sequence[Sequence[str]]]


def rounds_ahead(
    played: Rounds,
    planned: Rounds,
    drawn: Set[str],
    field: Sequence[Contender],
    size: int,
    allowed: Sequence[int],
) -> Iterator[Draw]:
    """Yield the `planned` rounds, made for those who were `drawn`, adapted to today's `field`."""
    mender = _Mender(field, len(played), size, allowed)
    late = [each.id for each in field if each.id not in drawn]
    changed = mender.people.keys() != drawn
    if changed:
        mender.meetings.update(pairs_at(*chain(*played, *planned)))
    for number, as_planned in enumerate(planned, start=len(played)):
        tables = [list(table) for table in as_planned]
        if changed:
            mender.meetings.subtract(pairs_at(*tables))
            tables = mender.mend(tables, late, Random(number))
            mender.meetings.update(pairs_at(*tables))
        byes = sorted(set(mender.people).difference(*tables))
        mender.sat_out.update(byes)
        yield Draw(tables, byes)


class _Mender:
    def __init__(
        self, field: Sequence[Contender], played: int, size: int, allowed: Sequence[int]
    ) -> None:
        self.people, self.size, self.allowed = {each.id: each for each in field}, size, allowed
        self.sat_out = Counter({each.id: played - len(each.seats) for each in field})
        self.meetings = Counter[tuple[str, str]]()  # It counts those in all the other rounds.

    def mend(self, planned: list[list[str]], late: list[str], random: Random) -> list[list[str]]:
        """Reseat a round. A table that can still play is broken up only to seat a latecomer."""
        left = [[each for each in table if each in self.people] for table in planned]
        tables = [table for table in left if len(table) in self.allowed]
        stranded = [each for table in left if len(table) not in self.allowed for each in table]
        if tables and not stranded and not late:
            return tables
        late = sorted(random.sample(late, len(late)), key=lambda each: -self.sat_out[each])
        newcomers = set(late)
        resting = sorted(set(self.people).difference(late, *left))
        loose = [
            each
            for each in late + stranded
            if not self._join(each, tables, self.size, each in newcomers)
        ] + resting
        self._open_tables(tables, loose, newcomers)
        for each in loose:
            if each in resting:
                continue
            joined = self.size > 2 and self._join(each, tables, self.size + 1, each in newcomers)
            if each in newcomers and not joined:
                self._displace(each, _sample(tables, random))
        for table in tables:
            for each in [each for each in table if each in newcomers]:
                if self._cost(each, table) >= REMATCH:
                    self._swap(each, table, _sample(tables, random))
        return tables

    def _cost(self, person: str, table: Sequence[str], without: str = "") -> int:
        me = self.people[person]
        return sum(
            APART * (other in me.apart)
            + REMATCH * self.meetings[min(person, other), max(person, other)]
            + CLUB * (me.club is not None and me.club == self.people[other].club)
            for other in table
            if other not in (person, without)
        )

    def _join(self, person: str, tables: list[list[str]], most: int, at_any_cost: bool) -> bool:
        """Seat a person at a table with room, if any. Only `at_any_cost` allows a rematch."""
        roomy = [each for each in tables if len(each) < most and len(each) + 1 in self.allowed]
        best = min(roomy[:NEAR], key=lambda t: (self._cost(person, t), len(t)), default=None)
        if best is None or (not at_any_cost and self._cost(person, best) >= REMATCH):
            return False
        best.append(person)
        return True

    def _open_tables(self, tables: list[list[str]], loose: list[str], late: Set[str]) -> None:
        """Move people from `loose` to new tables. In pairs, an absentee's opponent gets a bye."""
        only_for_latecomers = self.size == 2 and bool(tables)
        for size in table_sizes(len(loose), self.size, self.allowed):
            if only_for_latecomers and loose[0] not in late:
                return
            table = [loose.pop(0)]
            while len(table) < size:
                table.append(min(loose[:NEAR], key=lambda e: (self._cost(e, table), e in late)))
                loose.remove(table[-1])
            tables.append(table)

    def _displace(self, person: str, tables: list[list[str]]) -> None:
        """Give a latecomer the seat of somebody who has sat out less, or they would never play."""
        seats = [
            (self._cost(person, table, without=other), self.sat_out[other], n, seat)
            for n, table in enumerate(tables)
            for seat, other in enumerate(table)
            if self.sat_out[other] < self.sat_out[person]
        ]
        if seats:
            *_, n, seat = min(seats)
            tables[n][seat] = person

    def _swap(self, person: str, home: list[str], tables: list[list[str]]) -> None:
        now = self._cost(person, home)
        swaps = [
            (
                self._cost(person, away, without=other)
                + self._cost(other, home, without=person)
                - self._cost(other, away),
                n,
                seat,
            )
            for n, away in enumerate(tables)
            if away is not home
            for seat, other in enumerate(away)
        ]
        cost, n, seat = min(swaps, default=(now, 0, 0))
        if cost < now:
            home[home.index(person)], tables[n][seat] = tables[n][seat], person


def _sample(tables: list[list[str]], random: Random) -> list[list[str]]:
    return random.sample(tables, min(NEAR, len(tables)))
