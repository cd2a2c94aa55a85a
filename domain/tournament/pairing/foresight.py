"""Draw a Swiss round that leaves a way to play the later ones with no rematch.

In a small field the closest pairing can make rematches unavoidable. So a round is taken only with
a plan for the rest. That plan is kept, and the next round falls back on it if it finds no other.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations
from random import Random
from typing import NamedTuple

from domain.tournament.pairing.exact import Backtracking
from domain.tournament.pairing.field import Contender, Draw
from domain.tournament.pairing.league import league
from domain.tournament.pairing.seats import seated, sides_due
from domain.tournament.pairing.sizes import sitting_out, table_sizes
from domain.tournament.pairing.swiss import swiss

LARGEST = 64  # A field of more people has room enough without a plan.
ROUNDS_TRIED, ROUND_WORK = 40, 15_000  # These limit one search for a plan.

Field = Sequence[Contender]
Plan = list[Draw]


class Hall(NamedTuple):
    size: int
    allowed: Sequence[int]
    sides: bool  # If it is set, nobody is to have the same seat twice.


def with_foresight(
    field: Field, hall: Hall, rounds: int, spare: Sequence[Sequence[Sequence[str]]], random: Random
) -> Plan:
    """Return the next of the `rounds` still to play, followed by a plan for the rest if found."""
    closest = swiss(field, hall.size, hall.allowed, random, hall.sides)
    if len(field) > LARGEST or not _may_fit(field, hall, rounds):
        return [closest]
    if _is_clean(field, hall, [closest]):
        for rest in _searched(_after(field, closest), hall, rounds - 1, random):
            return [closest, *rest]
    if not any(each.seats for each in field):
        plans = _designed(field, hall, rounds, closest, random)
        return next((plan for plan in plans if _is_clean(field, hall, plan)), [closest])
    ids = [each.id for each in field]
    kept = [_draw_of(ids, tables) for tables in spare[:rounds]]
    found = [*_searched(field, hall, rounds, random)]
    if closest.byes:
        found += _searched(field, hall, rounds, random, closest.byes)
    if len(kept) == rounds and _is_clean(field, hall, kept):
        found.append(kept)
    # A plan's rounds can be played in any order.
    choices = ([plan[n], *plan[:n], *plan[n + 1 :]] for plan in found for n in range(rounds))
    best = min(choices, key=lambda plan: _cost(field, plan[0], closest.byes), default=None)
    if not best:
        return [closest]
    return [_in_order(field, hall, best[0], random), *best[1:]]


def _may_fit(field: Field, hall: Hall, rounds: int) -> bool:
    """Say whether enough pairs have not met, and there are enough tables to part old company."""
    sizes, ids = table_sizes(len(field), hall.size, hall.allowed), {each.id for each in field}
    strangers = sum(len(ids - each.met.keys()) - 1 for each in field)
    groups = len(sizes) + len(field) - sum(sizes)
    needed = rounds * sum(size * (size - 1) for size in sizes)
    return bool(sizes) and needed <= strangers and groups >= sizes[0]


def _is_clean(field: Field, hall: Hall, plan: Plan) -> bool:
    """Say whether a plan seats this field with no rematch, barred pair or repeated side."""
    sizes = sorted(table_sizes(len(field), hall.size, hall.allowed))
    for drawn in plan:
        known = {each.id: each for each in field}
        if sorted(map(len, drawn.tables)) != sizes or not known.keys() >= {*chain(*drawn.tables)}:
            return False
        for table in ([known[each] for each in table] for table in drawn.tables):
            if any(_barred(*pair) for pair in combinations(table, 2)):
                return False
            if hall.sides and any((n, len(table)) in each.seats for n, each in enumerate(table)):
                return False
        field = _after(field, drawn)
    return True


def _barred(one: Contender, other: Contender) -> bool:
    return other.id in one.met or other.id in one.apart


def _after(field: Field, drawn: Draw) -> Field:
    tables = {each: table for table in drawn.tables for each in table}
    return [
        each._replace(
            seats=[*each.seats, (table.index(each.id), len(table))],
            met=Counter(each.met) + Counter(other for other in table if other != each.id),
        )
        if (table := tables.get(each.id))
        else each._replace(byes=each.byes + 1)
        for each in field
    ]


def _searched(
    field: Field, hall: Hall, rounds: int, random: Random, byes: Sequence[str] = ()
) -> Iterator[Plan]:
    """Yield plans found by drawing round after round at random, starting over at a dead end.

    Any `byes` are given in the first round.
    """
    for _ in range(max(1, ROUNDS_TRIED // max(rounds, 1))):
        plan, now = Plan(), field
        while len(plan) < rounds and (drawn := _any_round(now, hall, random, () if plan else byes)):
            plan.append(drawn)
            now = _after(now, drawn)
        if len(plan) == rounds and _is_clean(field, hall, plan):
            yield plan


def _any_round(field: Field, hall: Hall, random: Random, byes: Sequence[str]) -> Draw | None:
    sizes = table_sizes(len(field), hall.size, hall.allowed)
    field = sorted(random.sample(field, len(field)), key=lambda each: each.id in byes)
    out = sitting_out([each.byes for each in field], len(field) - sum(sizes))
    playing = [each for n, each in enumerate(field) if n not in out]
    due = sides_due(playing, hall.size) if hall.sides else range(len(playing))
    links = [
        [int(due[a] == due[b] or _barred(one, other)) for b, other in enumerate(playing)]
        for a, one in enumerate(playing)
    ]
    for tables, _ in Backtracking(links, ROUND_WORK).rounds([*range(len(playing))], sizes, 1):
        seats = [[playing[n].id for n in sorted(table, key=due.__getitem__)] for table in tables]
        return Draw(seats, [field[n].id for n in out])
    return None


def _designed(field: Field, hall: Hall, rounds: int, first: Draw, random: Random) -> Iterator[Plan]:
    """Yield a league's schedule twice: relabelled to begin with `first`, and then as it is."""

    def people(drawn: Draw) -> list[str]:
        return [*chain(*sorted(drawn.tables, key=len)), *drawn.byes]

    plan = league(field, hall.size, hall.allowed, rounds, random)
    moved = dict(zip(people(plan[0]), people(first), strict=True))
    ids = [each.id for each in field]
    later = ([[moved[each] for each in table] for table in drawn.tables] for drawn in plan[1:])
    yield [first, *(_draw_of(ids, tables) for tables in later)]
    yield plan


def _draw_of(ids: Sequence[str], tables: Sequence[Sequence[str]]) -> Draw:
    playing = {*chain(*tables)}
    return Draw([*map(list, tables)], [each for each in ids if each not in playing])


def _cost(field: Field, drawn: Draw, byes_due: Sequence[str]) -> tuple[int, int, Fraction]:
    """Count the byes that are not due, then pairs from one club, then the gaps between scores."""
    known, lowest = {each.id: each for each in field}, min(each.score for each in field)
    pairs = [(known[a], known[b]) for table in drawn.tables for a, b in combinations(table, 2)]
    gaps = [*(a.score - b.score for a, b in pairs), *(known[a].score - lowest for a in drawn.byes)]
    clubs = sum(a.club is not None and a.club == b.club for a, b in pairs)
    return len({*drawn.byes} - {*byes_due}), clubs, sum((gap**2 for gap in gaps), Fraction())


def _in_order(field: Field, hall: Hall, drawn: Draw, random: Random) -> Draw:
    """Sort the tables by score, top first. Share the seats out anew, unless they are sides."""
    known = {each.id: each for each in field}
    tables = sorted(drawn.tables, key=lambda t: -sum(known[each].score for each in t) / len(t))
    if not hall.sides:
        tables = [seated([known[each] for each in table], random) for table in tables]
    return Draw(tables, drawn.byes)
