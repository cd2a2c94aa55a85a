"""Deal entrants into heats by their seeds."""

from collections.abc import Sequence
from random import Random

from domain.tournament.pairing.field import Contender, Tables
from domain.tournament.pairing.seats import seated
from domain.tournament.pairing.sizes import snake
from domain.tournament.pairing.swaps import APART, Room, clash_costs, neighbours

WORK = 1_500_000


def seeded_heats(
    field: Sequence[Contender], sizes: Sequence[int], random: Random
) -> list[list[str]]:
    """Deal `field`, which comes best seed first and fills the `sizes` exactly, into heats."""
    return [seated([field[n] for n in table], random) for table in dealt_by_seed(field, sizes)]


def dealt_by_seed(field: Sequence[Contender], sizes: Sequence[int]) -> Tables:
    tables = snake(sizes)
    if len(sizes) > 1:
        _separate(Room(tables, clash_costs(field)))
    return tables


def _separate(room: Room) -> None:
    """Part clashing people by swapping near seeds, worst first. For a club, stay within a row."""
    count, heats, reach = len(room.people), len(room.tables), 1
    while reach < 2 * count and room.work < WORK:
        improved = False
        for person in reversed(room.people):
            if room.work < WORK and (cost := room.cost(person)):
                limit = reach if cost >= APART else min(reach, heats)
                improved |= room.improve(person, neighbours(person, limit, count))
        reach *= 1 if improved else 2
