"""Draw a whole league ahead: fill a design with people, give byes, polish it and share seats."""

from collections.abc import Sequence
from itertools import chain, cycle, islice
from random import Random

from domain.tournament.pairing.designs import circle, design
from domain.tournament.pairing.field import Contender, Draw, Tables
from domain.tournament.pairing.seats import even_out
from domain.tournament.pairing.sizes import sitting_out, table_sizes
from domain.tournament.pairing.swaps import clash_costs
from domain.tournament.pairing.tabu import polish

CASTING_WORK = 3_000_000


def league(
    field: Sequence[Contender], size: int, allowed: Sequence[int], rounds: int, random: Random
) -> list[Draw]:
    """Draw all the rounds of a league for `field`, which comes best seed first."""
    sizes = table_sizes(len(field), size, allowed)
    if not sizes:
        return [Draw([], [each.id for each in field]) for _ in range(rounds)]
    costs = clash_costs(field)
    if sizes[0] == 2 and len(field) % 2:  # The round robin has byes of its own.
        plan = _repeated(circle(len(field), rounds), rounds)
    else:
        plan = _cast(_repeated(design(sizes, rounds, random), rounds), costs, random)
        _give_byes(plan, [each.byes for each in field])
    if len(sizes) > 1:
        plan = polish(plan, costs, random)
    even_out(list(chain(*plan)), random)
    return [
        Draw(
            [[field[n].id for n in table] for table in sorted(tables, key=min)],
            [field[n].id for n in sorted(set(range(len(field))).difference(*tables))],
        )
        for tables in plan
    ]


def _repeated(plan: list[Tables], rounds: int) -> list[Tables]:
    return [[table.copy() for table in tables] for tables in islice(cycle(plan), rounds)]


def _cast(plan: list[Tables], costs: list[list[int]], random: Random) -> list[Tables]:
    """Choose who takes which place in the design, to avoid clashes. That can't make a rematch."""
    count = sum(map(len, plan[0]))
    cast = random.sample(range(count), count)
    if any(map(any, costs)):
        meets: list[list[int]] = [[] for _ in cast]
        for table in chain(*plan):
            for place in table:
                meets[place] += [other for other in table if other != place]

        def cost(place: int) -> int:
            row = costs[cast[place]]
            return sum([row[cast[other]] for other in meets[place]])

        for _ in range(min(50 * count**2, CASTING_WORK // (len(meets[0]) + 10))):
            one, other = random.randrange(count), random.randrange(count)
            if mine := cost(one):
                before = mine + cost(other)
                cast[one], cast[other] = cast[other], cast[one]
                if cost(one) + cost(other) > before:
                    cast[one], cast[other] = cast[other], cast[one]
    return [[[cast[place] for place in table] for table in tables] for tables in plan]


def _give_byes(plan: list[Tables], byes_had: list[int]) -> None:
    """Let those with no place in the design stand in for those whose turn it is to sit out."""
    spare = range(sum(map(len, plan[0])), len(byes_had))
    if not spare:
        return
    for tables in plan:
        out = sitting_out(byes_had, len(spare))
        leaving = [each for each in out if each not in spare]
        stand_in = dict(zip(leaving, (each for each in spare if each not in out), strict=True))
        tables[:] = [[stand_in.get(each, each) for each in table] for table in tables]
        for each in out:
            byes_had[each] += 1
