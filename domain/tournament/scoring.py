"""Points, and the tie-breaks between those who are level on them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from domain.tournament.state import Tournament
from domain.tournament.terms import Scoring
from domain.words import Say, say

POINTS_FOR_A_WIN = 10
DIGITS = 6  # sums that are equal on paper must compare equal


def points_by_place(scoring: Scoring, size: int) -> list[float]:
    """By default from 10 down to 0 in even steps, so that every table size averages 5."""
    given = (scoring.points_by_size or {}).get(str(size)) or scoring.points
    if given:
        return [*given, *[0.0] * size][:size]
    return [POINTS_FOR_A_WIN * (size - place) / (size - 1) for place in range(1, size + 1)]


def shares(scoring: Scoring, places: Sequence[int]) -> list[float]:
    """Those who tie share the points of the places that they cover."""
    points = points_by_place(scoring, len(places))
    return [fmean(points[place - 1 : place - 1 + places.count(place)]) for place in places]


def points(t: Tournament) -> dict[str, float]:
    scoring, totals = t.terms.scoring, dict.fromkeys(t.entrants, 0.0)
    average = fmean(points_by_place(scoring, t.terms.format.table_size))
    for round_ in t.published:
        for entrant in round_.byes:
            totals[entrant] += average if scoring.bye is None else scoring.bye
        for heat in round_.heats:
            if heat.places:
                for entrant, share in zip(heat.entrants, shares(scoring, heat.places), strict=True):
                    totals[entrant] += share
    return {entrant: round(total, DIGITS) for entrant, total in totals.items()}


def results(t: Tournament) -> list[dict[str, int]]:
    return [heat.result for heat in t.published_heats if heat.places]


def _opponents(t: Tournament, totals: dict[str, float]) -> dict[str, float]:
    met = defaultdict[str, list[float]](list)
    for places in results(t):
        for entrant in places:
            met[entrant] += [totals[other] for other in places if other != entrant]
    return {entrant: fmean(theirs) for entrant, theirs in met.items()}


def _wins(t: Tournament, totals: dict[str, float]) -> dict[str, float]:
    wins = defaultdict[str, float](float)
    for places in results(t):
        for entrant, place in places.items():
            wins[entrant] += place == 1
    return wins


def _head_to_head(t: Tournament, totals: dict[str, float]) -> dict[str, float]:
    balance = defaultdict[str, float](float)
    for places in results(t):
        for entrant, mine in places.items():
            level = [theirs for other, theirs in places.items() if totals[other] == totals[entrant]]
            balance[entrant] += sum((mine < theirs) - (mine > theirs) for theirs in level)
    return balance


def _seed(t: Tournament, totals: dict[str, float]) -> dict[str, float]:
    return {entrant: len(t.entrants) - n for n, entrant in enumerate(t.seeded())}


class Tiebreak(NamedTuple):
    title: Say
    explanation: Say
    values: Callable[[Tournament, dict[str, float]], dict[str, float]]  # higher is better


TIEBREAKS = {
    "opponents": Tiebreak(
        say("Opponents"), say("The average points of those you have played."), _opponents
    ),
    "wins": Tiebreak(say("Wins"), say("First places, shared ones too."), _wins),
    "head_to_head": Tiebreak(
        say("Head to head"),
        say("Times ahead of, less times behind, those who are level with you on points."),
        _head_to_head,
    ),
    "seed": Tiebreak(
        say("Seeding"), say("Highest for the top seed, then by order of entry."), _seed
    ),
}
