"""Build rounds without a rematch from symmetry. People are numbered from 0."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil
from random import Random

from domain.tournament.pairing.algebra import Ring
from domain.tournament.pairing.exact import Backtracking
from domain.tournament.pairing.field import Tables

LARGEST_STARTER = 100  # Starter rounds are searched for only with up to this many people.
STARTER_WORK, ATTEMPT_WORK = 4_000_000, 20_000
SHIFT_TRIES = 20_000


def design(sizes: list[int], rounds: int, random: Random) -> list[Tables]:
    """Return as many of the rounds as can be found without a rematch, and at least one."""
    best = _transversal(sizes, rounds, random)
    count = sum(sizes)
    most = count * (count - 1) // sum(size * (size - 1) for size in sizes)
    if sizes[0] == sizes[-1]:
        most = (count - 1) // (sizes[0] - 1)
    wanted = min(rounds, most)
    if len(best) < wanted and count <= LARGEST_STARTER and len(sizes) >= sizes[0]:
        best = max(best, _from_starters(sizes, wanted, random), key=len)
    return best[:rounds]


def circle(count: int, rounds: int) -> list[Tables]:
    """Return a round robin of pairs. In an odd field, the last person sits out first."""
    odd = count - 1 + count % 2
    return [
        [[(pivot + gap) % odd, (pivot - gap) % odd] for gap in range(1, odd // 2 + 1)]
        + [[pivot, odd]] * (count - odd)
        for pivot in range(odd)[::-1][:rounds]
    ]


def _transversal(sizes: list[int], rounds: int, random: Random) -> list[Tables]:
    """Build a transversal design: people stand in rows, and a table takes one from each row.

    Each round shifts each row by its own amount. A short last row makes the smaller tables.
    When the shifts run out, the people of each row play among themselves.
    """
    count, width, size = sum(sizes), len(sizes), sizes[0]
    if size == 2:
        return circle(count, rounds)
    ring = Ring(width)
    shifts = _shifts(ring, width, size, rounds, random)
    moved = {by: [ring.add(n, by) for n in range(width)] for by in set().union(*shifts)}
    built = [
        [
            [each for row, by in enumerate(shift) if (each := row * width + moved[by][n]) < count]
            for n in range(width)
        ]
        for shift in shifts
    ]
    if len(built) < rounds and count == width * size and width % size == 0:
        built += [
            [[row * width + each for each in table] for row in range(size) for table in tables]
            for tables in _transversal([size] * (width // size), rounds - len(built), random)
        ]
    return built


def _shifts(ring: Ring, width: int, size: int, rounds: int, random: Random) -> list[list[int]]:
    """Build a difference matrix, in which no two rows are the same distance apart twice."""
    if ring.fields and all(field.order >= size for field in ring.fields):
        return [[ring.scale(n, row) for row in range(size)] for n in range(min(width, rounds))]
    shifts = [[0] * size]
    used = {(one, other, 0) for one, other in combinations(range(size), 2)}
    shift, tries = [0], min(SHIFT_TRIES, 200 * width)
    while len(shifts) < min(width, rounds) and tries > 0:
        for by in random.sample(range(width), min(width, 30)):
            tries -= 1
            if all(
                (row, len(shift), ring.add(by, at, -1)) not in used for row, at in enumerate(shift)
            ):
                shift.append(by)
                break
        else:
            shift = [0]
        if len(shift) == size:
            pairs = combinations(range(size), 2)
            used |= {(a, b, ring.add(shift[b], shift[a], -1)) for a, b in pairs}
            shifts.append(shift)
            shift = [0]
    return shifts


def _from_starters(sizes: list[int], rounds: int, random: Random) -> list[Tables]:
    """Search for a few rounds whose images under a symmetry are all the others."""
    count, work = sum(sizes), STARTER_WORK
    symmetries = [(moves, _links(moves)) for moves in _symmetries(sizes, rounds)]
    while symmetries and work > 0:
        for moves, links in symmetries:
            search, used = Backtracking(links, ATTEMPT_WORK), 1
            found: list[Tables] = []
            while step := next(
                search.rounds(random.sample(range(count), count), sizes, used), None
            ):
                starter, used = step
                found += [[[move[each] for each in table] for table in starter] for move in moves]
                if len(found) >= rounds:
                    return found
            work -= ATTEMPT_WORK - search.work + count
    return []


def _symmetries(sizes: list[int], rounds: int) -> Iterator[list[list[int]]]:
    """Yield groups that move people within equal orbits, fix the rest, and leave enough links."""
    count, needed = sum(sizes), sum(size * (size - 1) // 2 for size in sizes)
    for order in range(3, min(count, 2 * rounds) + 1):
        starters, ring = ceil(rounds / order), Ring(order)
        groups = [[[(n + by) % order for n in range(order)] for by in range(order)]]
        if any(field.order > field.prime for field in ring.fields):
            groups.append([[ring.add(n, by) for n in range(order)] for by in range(order)])
        orbits, fixed = divmod(count, order)
        if starters > 3 or fixed > len(sizes) or (fixed and starters * (sizes[-1] - 1) > orbits):
            continue
        for group in groups:
            moves = [
                [n - n % order + move[n % order] if n < count - fixed else n for n in range(count)]
                for move in group
            ]
            if len(set().union(*_links(moves))) - 1 >= starters * needed:
                yield moves


def _links(moves: list[list[int]]) -> list[list[int]]:
    """Give each orbit of pairs a bit. Bit 0 bars the pairs that would meet twice by symmetry."""
    count, bit = len(moves[0]), 1
    links = [[int(a == b) for a in range(count)] for b in range(count)]
    for one, other in combinations(range(count), 2):
        if not links[one][other]:
            orbit = {frozenset((move[one], move[other])) for move in moves}
            bit <<= 1
            for a, b in orbit:
                links[a][b] = links[b][a] = bit if len(orbit) == len(moves) else 1
    return links
