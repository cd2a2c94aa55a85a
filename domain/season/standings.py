"""Add up each person's best results into a season's standings."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from domain.season.people import Finish, Results, people
from domain.season.state import Season


class Scored(NamedTuple):
    finish: Finish
    points: Fraction
    counted: bool


class Total(NamedTuple):
    rank: int
    points: Fraction
    results: list[Scored]
    named_after: str | None


def paid_as(rank: int, *, played: bool, decided: bool) -> int | None:
    """Return the rank whose points a finish earns. With no winner, that is second at best."""
    if not played:
        return None
    return rank if decided else max(rank, 2)


def standings(s: Season, results: Results) -> list[Total]:
    """Rank people by points. Those who are level share a rank, and are listed by best finish."""
    by_rank, totals = [Fraction(str(each)) for each in s.terms.points], list[Total]()
    for person in people(s, results):
        scored = _scored(person.finishes, by_rank, s.terms.best_of)
        points = sum((each.points for each in scored if each.counted), Fraction())
        totals.append(Total(0, points, scored, person.named_after))
    totals.sort(key=lambda each: (-each.points, sorted(_merit(r.finish) for r in each.results)))
    rows: list[Total] = []
    for n, total in enumerate(totals, start=1):
        level = rows and rows[-1].points == total.points
        rows.append(total._replace(rank=rows[-1].rank if level else n))
    return rows


def _scored(
    finishes: Sequence[Finish], by_rank: Sequence[Fraction], best_of: int | None
) -> list[Scored]:
    def points(finish: Finish) -> Fraction:
        rank = finish.paid_as
        return by_rank[rank - 1] if rank and rank <= len(by_rank) else Fraction()

    best: dict[str, Finish] = {}  # Only one finish in a tournament counts, even after a merge.
    for finish in sorted(finishes, key=lambda each: (-points(each), _merit(each))):
        best.setdefault(finish.tournament, finish)
    counted = set(list(best.values())[:best_of])
    return [Scored(finish, points(finish), finish in counted) for finish in finishes]


def _merit(finish: Finish) -> tuple[float, int]:
    return finish.paid_as or inf, finish.rank
