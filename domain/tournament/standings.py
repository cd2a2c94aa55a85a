"""The standings."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament import scoring
from domain.tournament.state import Tournament

DIGITS = 6  # that are shown; ranks are decided before rounding
_UNPLAYED = 99  # a place, for a table that has no result yet


class Standing(Struct, frozen=True, gc=False):
    rank: int
    entrant: str
    points: float
    played: int
    tiebreaks: dict[str, float]
    no_show: bool


def standings(t: Tournament) -> list[Standing]:
    """By progress in any knockout, and then by points. Then no-shows and the disqualified."""
    points = scoring.points(t)
    values = {name: scoring.TIEBREAKS[name].values(t, points) for name in t.terms.scoring.tiebreaks}
    progress = _progress(t)
    played = Counter(entrant for heat in t.published_heats for entrant in heat.result)
    took_part = {entrant for round_ in t.published for entrant in round_.field}
    listed = [
        each for each in t.seeded() if each in took_part or t.entrants[each].status == "active"
    ]
    absent = no_shows(t)
    columns = [scoring.in_whole_parts(each) for each in (points, *values.values())]

    @cache
    def merit(entrant: str) -> tuple[object, ...]:
        out = t.entrants[entrant].status == "disqualified"
        scores = (-whole.get(entrant, 0) for whole, _ in columns)
        return out, entrant in absent, progress.get(entrant, (0,)), *scores

    rows, shown = list[Standing](), cache(_shown)
    for _, level in groupby(sorted(listed, key=merit), merit):
        rank = len(rows) + 1
        for entrant in level:
            total, *others = (shown(whole.get(entrant, 0), parts) for whole, parts in columns)
            ties = dict(zip(values, others, strict=True))
            rows.append(Standing(rank, entrant, total, played[entrant], ties, entrant in absent))
    return rows


def seeding(t: Tournament) -> list[str]:
    """For a knockout: the entrants' own seeds or, after a cut, the standings before it."""
    if not t.terms.format.cut:
        return t.seeded()
    ranked = [row.entrant for row in standings(replace(t, rounds=tuple(t.scored)))]
    return list(dict.fromkeys([*ranked, *t.seeded()]))


def no_shows(t: Tournament) -> set[str]:
    """Those who had to check in and never did, so that play began without them."""
    if not t.terms.check_in or not t.published:
        return set()
    awaited = {e.id for e in t.entrants.values() if e.status == "active" and not e.checked_in}
    return awaited.difference(*(round_.field for round_ in t.published))


def _shown(numerator: int, denominator: int) -> float:
    return float(round(Fraction(numerator, denominator), DIGITS))


def _progress(t: Tournament) -> dict[str, tuple[int, ...]]:
    """Lowest for the latest round reached, then the better final, then the place there."""
    reached: dict[str, tuple[int, ...]] = {}
    for round_ in t.knockout:
        reached |= dict.fromkeys([*round_.resting, *round_.byes], (-round_.number, 0, 0))
        for n, heat in enumerate(round_.heats):
            final = n if round_.stage == "final" else 0
            for seat, entrant in enumerate(heat.entrants):
                place = heat.places[seat] if heat.places else _UNPLAYED
                reached[entrant] = -round_.number, final, place
    return reached
