"""Work out points, and the tie-breaks between those who are level on them, in exact fractions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from math import lcm
from statistics import mean
from typing import NamedTuple

from domain.messages import Message, msg
from domain.tournament.state import Tournament
from domain.tournament.terms import Scoring

POINTS_FOR_A_WIN = 10

Totals = dict[str, Fraction]
Values = Mapping[str, Fraction | int]


def points_by_place(scoring: Scoring, size: int) -> list[Fraction]:
    """Return each place's points. By default they fall evenly from 10 to 0, and so average 5."""
    given = (scoring.points_by_size or {}).get(str(size)) or scoring.points
    if given:
        return [_as_written(each) for each in [*given, *[0.0] * size][:size]]
    return [Fraction(POINTS_FOR_A_WIN * (size - place), size - 1) for place in range(1, size + 1)]


def shares(scoring: Scoring, places: Sequence[int]) -> list[Fraction]:
    """Return the points for these places. Those who tie share the points that they cover."""
    points = points_by_place(scoring, len(places))
    share = {place: mean(points[place - 1 :][:count]) for place, count in Counter(places).items()}
    return [share[place] for place in places]


def points(t: Tournament) -> Totals:
    scoring, totals = t.terms.scoring, dict.fromkeys(t.entrants, Fraction())
    average = mean(points_by_place(scoring, t.table_size))
    shares_of = cache(partial(shares, scoring))
    for round_ in t.scored:
        # A bye earns nothing in a round that nobody got to play.
        if t.status != "finished" or round_.has_result:
            for entrant in round_.byes:
                totals[entrant] += average if scoring.bye is None else _as_written(scoring.bye)
        for heat in round_.heats:
            # Those who came score as a table of their own size, and one alone has a walkover.
            played = heat.played
            walkover = range(1, len(heat.entrants) + 1)
            earned = shares_of(tuple(sorted(played.values()) if len(played) > 1 else walkover))
            for entrant, place in played.items():
                totals[entrant] += earned[place - 1]
            for entrant in heat.absentees:
                totals[entrant] += min([Fraction(), *earned])
    return totals


def results(t: Tournament) -> list[dict[str, int]]:
    return [heat.played for round_ in t.scored for heat in round_.heats if heat.places]


def _as_written(number: float) -> Fraction:
    """Read a number as the decimal that was typed, so that 0.1 is exactly a tenth."""
    return Fraction(str(number))


def in_whole_parts(totals: Values) -> tuple[dict[str, int], int]:
    """Return numerators and their common denominator, since fractions are slow in a large field."""
    parts = lcm(*(total.denominator for total in totals.values()))
    return {key: each.numerator * parts // each.denominator for key, each in totals.items()}, parts


def _opponents(t: Tournament, totals: Totals) -> Values:
    whole, parts = in_whole_parts(totals)
    met = defaultdict[str, list[int]](list)
    for places in results(t):
        for entrant in places:
            met[entrant] += [whole[other] for other in places if other != entrant]
    return {
        key: Fraction(sum(theirs), parts * len(theirs)) for key, theirs in met.items() if theirs
    }


def _wins(t: Tournament, totals: Totals) -> Values:
    return Counter(each for places in results(t) for each, place in places.items() if place == 1)


def _head_to_head(t: Tournament, totals: Totals) -> Values:
    whole, _ = in_whole_parts(totals)
    balance = Counter[str]()
    for places in results(t):
        for entrant, mine in places.items():
            level = [theirs for other, theirs in places.items() if whole[other] == whole[entrant]]
            balance[entrant] += sum((mine < theirs) - (mine > theirs) for theirs in level)
    return balance


def _seed(t: Tournament, totals: Totals) -> Values:
    return {entrant: len(t.entrants) - n for n, entrant in enumerate(t.seeded())}


def _added_up(t: Tournament, figures_at: Callable[[Totals], Totals]) -> Values:
    """Add up a figure from each table's scores.

    Where the lowest wins, nothing is gained by missing a round: it counts as that round's highest.
    """
    totals = defaultdict[str, Fraction](Fraction)
    for round_ in t.scored:
        figures: Totals = {}
        for heat in (each for each in round_.heats if each.scores):
            scores = heat.by_entrant(heat.scores).items()
            figures |= figures_at({entrant: _as_written(score) for entrant, score in scores})
        if figures and t.terms.scoring.low_wins:
            playing = (each for heat in round_.heats if not heat.places for each in heat.entrants)
            figures = dict.fromkeys({*t.entrants} - {*playing}, max(figures.values())) | figures
        for entrant, figure in figures.items():
            totals[entrant] += figure
    return totals


def _score(t: Tournament, totals: Totals) -> Values:
    return _added_up(t, lambda scores: scores)


def _score_share(t: Tournament, totals: Totals) -> Values:
    return _added_up(t, _shares_of)


def _shares_of(scores: Totals) -> Totals:
    """Return each one's share. If any score is negative, all are counted from the lowest."""
    floor = min(Fraction(), *scores.values())
    whole = sum(score - floor for score in scores.values())
    even = Fraction(1, len(scores))
    return {each: (score - floor) / whole if whole else even for each, score in scores.items()}


class Tiebreak(NamedTuple):
    title: Message
    explanation: Message
    values: Callable[[Tournament, Totals], Values]  # A higher value is better.
    if_low_wins: Message | None = None  # This explains one in which a lower value is then better.

    def is_reversed(self, scoring: Scoring) -> bool:
        return scoring.low_wins and bool(self.if_low_wins)

    def explained(self, scoring: Scoring) -> Message:
        return (scoring.low_wins and self.if_low_wins) or self.explanation


TIEBREAKS = {
    "opponents": Tiebreak(
        msg("Opponents"), msg("The average points of those you have played."), _opponents
    ),
    "wins": Tiebreak(msg("Wins"), msg("First places, shared ones too."), _wins),
    "head_to_head": Tiebreak(
        msg("Head to head"),
        msg("Times ahead of, less times behind, those who are level with you on points."),
        _head_to_head,
    ),
    "score": Tiebreak(
        msg("Score"),
        msg("Your scores, added up."),
        _score,
        msg("Your scores, added up. Lower is better, and a missed round counts as its highest."),
    ),
    "score_share": Tiebreak(
        msg("Share of score"),
        msg("Your share of each table’s total score, added up."),
        _score_share,
        msg(
            "Your share of each table’s total score, added up. "
            "Lower is better, and a missed round counts as its highest."
        ),
    ),
    "seed": Tiebreak(
        msg("Seeding"), msg("Highest for the top seed, then by order of entry."), _seed
    ),
}
