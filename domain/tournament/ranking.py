"""Put entrants in order, by points and tie-breaks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from domain.tournament import scoring
from domain.tournament.scoring import Totals
from domain.tournament.state import Tournament

DIGITS = 6  # This many decimals are shown. Ranks are decided before rounding.


class Standing(Struct, frozen=True, gc=False):
    rank: int
    entrant: str
    points: float
    played: int
    tiebreaks: dict[str, float]
    no_show: bool
    stage: str | None  # This is the last stage that they reached in a knockout.
    group: int | None = None  # Groups count from 1.
    group_rank: int | None = None  # This is their rank in their group, before the cut.


def ranked(
    t: Tournament, points: Totals, progress: Mapping[str, tuple[int, ...]]
) -> list[Standing]:
    """Rank by `progress`, lowest first, then by points. No-shows and the disqualified are last."""
    values = {name: scoring.TIEBREAKS[name].values(t, points) for name in t.terms.scoring.tiebreaks}
    stages = {each: r.stage for r in t.knockout for each in (*r.resting, *r.field)}
    played = Counter(entrant for heat in t.published_heats for entrant in heat.played)
    took_part = {entrant for round_ in t.published for entrant in round_.field}
    listed = [
        each for each in t.seeded() if each in took_part or t.entrants[each].status == "active"
    ]
    absent = no_shows(t)
    columns = [scoring.in_whole_parts(each) for each in (points, *values.values())]
    lowest_first = (scoring.TIEBREAKS[name].is_reversed(t.terms.scoring) for name in values)
    signs = [-1, *(1 if each else -1 for each in lowest_first)]

    @cache
    def merit(entrant: str) -> tuple[object, ...]:
        out = t.entrants[entrant].status == "disqualified"
        scores = (n * whole.get(entrant, 0) for n, (whole, _) in zip(signs, columns, strict=True))
        return out, progress.get(entrant, (0,)), entrant in absent, *scores

    rows, shown = list[Standing](), cache(_shown)
    for _, level in groupby(sorted(listed, key=merit), merit):
        rank = len(rows) + 1
        for entrant in level:
            total, *others = (shown(whole.get(entrant, 0), parts) for whole, parts in columns)
            ties = dict(zip(values, others, strict=True))
            facts = total, played[entrant], ties, entrant in absent, stages.get(entrant)
            rows.append(Standing(rank, entrant, *facts))
    return rows


def before_the_cut(t: Tournament, points: Totals) -> list[Standing]:
    """Return the standings of a Swiss or a league, without its knockout."""
    return ranked(replace(t, rounds=tuple(t.scored)), points, {})


def group_numbers(groups: Sequence[Sequence[str]]) -> dict[str, int]:
    return {entrant: n for n, group in enumerate(groups, start=1) for entrant in group}


def with_groups(t: Tournament, rows: Sequence[Standing], points: Totals) -> list[Standing]:
    """Add each entrant's group, and their rank in it."""
    group_of = group_numbers(t.groups)
    rank = {row.entrant: row.rank for row in before_the_cut(t, points)} if group_of else {}
    ranks = [sorted(rank[each] for each in group if each in rank) for group in t.groups]
    return [
        replace(row, group=group, group_rank=ranks[group - 1].index(rank[row.entrant]) + 1)
        if (group := group_of.get(row.entrant))
        else row
        for row in rows
    ]


def through_the_cut(t: Tournament, present: Sequence[str]) -> list[str]:
    """Return those who make the cut, best first. Groups' winners lead, then their runners-up."""
    assert t.terms.format.cut
    here, group_of, counted = set(present), group_numbers(t.groups), Counter[int | None]()
    order, place = [each for each in seeding(t) if each in here], dict[str, float]()
    for entrant in order if group_of else ():
        counted[group := group_of.get(entrant)] += 1
        place[entrant] = counted[group] if group else inf  # They entered after the last round.
    return sorted(order, key=lambda each: place.get(each, 0))[: t.terms.format.cut.top]


def seeding(t: Tournament) -> list[str]:
    """Return a knockout's seeding: the entrants' own seeds or, after a cut, the standings."""
    if not t.terms.format.cut:
        return t.seeded()
    order = [row.entrant for row in before_the_cut(t, scoring.points(t))]
    return list(dict.fromkeys(order + t.seeded()))


def no_shows(t: Tournament) -> set[str]:
    """Return those who missed a table and played at none, or never checked in and were left out."""
    missing = {entrant for round_ in t.published for entrant in round_.absentees}
    if missing:
        missing.difference_update(*(heat.played for heat in t.published_heats))
    if not t.terms.check_in or not t.published:
        return missing
    awaited = {e.id for e in t.entrants.values() if e.status == "active" and not e.checked_in}
    return missing | awaited.difference(*(round_.field for round_ in t.published))


def _shown(numerator: int, denominator: int) -> float:
    return float(round(Fraction(numerator, denominator), DIGITS))
