"""A season's standings: who is the same person, and what their best results add up to."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from domain.season.state import Season


class Finish(NamedTuple):
    """How one person ended one tournament."""

    entry: str
    tournament: str
    rank: int
    scores: bool  # not if they were disqualified, or never came
    player: str | None
    names: tuple[str, ...]  # without regard to case or width: an account's, and a roster's


class Scored(NamedTuple):
    finish: Finish
    points: Fraction
    counted: bool


class Total(NamedTuple):
    rank: int
    points: Fraction
    results: list[Scored]


def standings(s: Season, finishes: Sequence[Finish]) -> list[Total]:
    """Those level on points share a rank. The best finishes are listed first among them."""
    everybody = [_scored(s, each) for each in people(s, finishes)]
    everybody.sort(key=lambda each: (-_total(each), sorted(one.finish.rank for one in each)))
    rows: list[Total] = []
    for n, results in enumerate(everybody, start=1):
        points = _total(results)
        rows.append(
            Total(rows[-1].rank if rows and rows[-1].points == points else n, points, results)
        )
    return rows


def people(s: Season, finishes: Sequence[Finish]) -> list[list[Finish]]:
    """Each person's finishes: by account, or else by name, and then as the admins have ruled."""
    group, merged = _by_account_or_name(finishes), dict[object, object]()

    def person(entry: str) -> object:
        found = group[entry]
        while found in merged:
            found = merged[found]
        return found

    for n, (merge, entries) in enumerate(s.rulings):
        known = [
            entry for entry in entries if entry in group
        ]  # a tournament may have been taken off
        if merge:
            merged |= dict.fromkeys({person(entry) for entry in known}, n)
        else:
            group |= dict.fromkeys(known, n)
    found = defaultdict(list)
    for finish in finishes:
        found[person(finish.entry)].append(finish)
    return list(found.values())


def _by_account_or_name(finishes: Sequence[Finish]) -> dict[str, object]:
    """A name goes with the one account that has borne it, unless both were in one tournament."""
    accounts, played = defaultdict(set), {(each.player, each.tournament) for each in finishes}
    for finish in finishes:
        for name in finish.names if finish.player else ():
            accounts[name].add(finish.player)
    for finish in finishes:
        for name in () if finish.player else finish.names:
            accounts[name] -= {p for p in accounts[name] if (p, finish.tournament) in played}

    def identity(finish: Finish) -> object:
        if finish.player or not finish.names:
            return finish.player or finish.entry
        owners = accounts[finish.names[0]]
        return next(iter(owners)) if len(owners) == 1 else finish.names

    return {finish.entry: identity(finish) for finish in finishes}


def _scored(s: Season, finishes: Sequence[Finish]) -> list[Scored]:
    def points(finish: Finish) -> Fraction:
        earns = finish.scores and finish.rank <= len(s.terms.points)
        return Fraction(str(s.terms.points[finish.rank - 1])) if earns else Fraction()

    best: dict[str, Finish] = {}  # one for each tournament, whatever was merged
    for finish in sorted(finishes, key=lambda each: (-points(each), each.rank)):
        best.setdefault(finish.tournament, finish)
    counted = list(best.values())[: s.terms.best_of]
    return [Scored(finish, points(finish), finish in counted) for finish in finishes]


def _total(results: Sequence[Scored]) -> Fraction:
    return sum((each.points for each in results if each.counted), Fraction())
