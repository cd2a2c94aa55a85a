"""A stage is one round of any knockout. These are the parts that all such formats share."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from domain.tournament import scoring
from domain.tournament.ranking import seeding
from domain.tournament.state import Round, Tournament


class Stage(NamedTuple):
    name: str
    byes: Sequence[str]
    draws: Sequence[tuple[Sequence[str], Sequence[int]]]  # Each field is dealt to these tables.
    advance: int = 0
    go_on: int = 0
    resting: Sequence[str] = ()
    beaten: Sequence[str] = ()  # In double elimination, these have failed once to go through.

    @property
    def field(self) -> list[str]:
        return [*self.byes, *(each for field, _ in self.draws for each in field)]

    def through_from(self, last: Round) -> set[str]:
        """Return who went on to this stage. The others in it have a second chance."""
        if self.name == "repechage":
            return {*self.resting}
        final = [each for field, _ in self.draws[:1] for each in field]
        came = final if self.name == "final" else [*self.field, *self.resting]
        return {*came} - ({*self.beaten} - {*last.beaten})


class _Merit(NamedTuple):
    """This sorts a round's entrants, the best first."""

    missed_out: bool
    position: int  # It counts from 0 at their table, once ties are settled.
    place: int
    points_behind: Fraction
    seed: int


def dealt(t: Tournament, name: str, field: Sequence[str]) -> Stage:
    """Seat a field, which comes best first. If the tables seat too few, the best have byes."""
    sizes = heat_sizes(t, len(field))
    byes = len(field) - sum(sizes)
    return Stage(name, field[:byes], [(field[byes:], sizes)] if sizes else [])


def finals(t: Tournament, best: Sequence[str], others: Sequence[str] = ()) -> Stage:
    """Seat the best for the top places and, if they fill a table, the next best for the rest."""
    order, draws = [*best, *others], []
    for count in len(best), min(len(others), t.table_size):
        for size in heat_sizes(t, count)[:1]:
            draws.append((order[:size], [size]))
            order = order[size:]
    return Stage("final", (), draws)


def heat_sizes(t: Tournament, count: int) -> list[int]:
    """Size the fewest heats that seat the most people, as evenly as the game allows."""
    largest = t.table_size
    sizes = sorted(size for size in t.table_sizes if size <= largest)
    for seated in range(count, 0, -1):
        heats = ceil(seated / largest)
        for small in reversed(sizes):
            for large in (size for size in sizes if size >= small):
                spare, step = seated - heats * small, large - small
                if spare == 0 or (step and spare % step == 0 and 0 < spare <= heats * step):
                    more = spare // step if spare else 0
                    return [small] * (heats - more) + [large] * more
    return []


def places_on(stage: Stage, advance: int) -> int:
    """Count those who go on, with this many from each table. Every table has a loser."""
    sizes = (size for _, sizes in stage.draws for size in sizes)
    return len(stage.byes) + sum(min(advance, size - 1) for size in sizes)


def finishing_order(t: Tournament, round_: Round) -> list[str]:
    """Order a round's entrants: the byes, those who go on by their place, and then the rest."""
    merit = _merit(t, round_)
    return [*round_.byes, *sorted(merit, key=merit.__getitem__)]


def qualified(t: Tournament, round_: Round) -> list[str]:
    """Return those who go on by a bye or by their place, whatever the other tables bring."""
    merit = _merit(t, round_).items()
    return [*round_.byes, *(entrant for entrant, each in merit if not each.missed_out)]


def _merit(t: Tournament, round_: Round) -> dict[str, _Merit]:
    """Return the merit of everybody whose table has a result."""
    points, seeds = scoring.points(t), {entrant: n for n, entrant in enumerate(seeding(t))}
    merit: dict[str, _Merit] = {}
    for heat in round_.heats:
        table = sorted(
            (place, -points[each], seeds[each], each) for each, place in heat.result.items()
        )
        for n, (place, behind, seed, entrant) in enumerate(table):
            missed_out = n >= min(round_.advance, len(table) - 1)
            merit[entrant] = _Merit(missed_out, n, place, behind, seed)
    return merit
