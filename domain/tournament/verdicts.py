"""Check what somebody says of a table's end, and turn it into places and scores by seat."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from domain.messages import invalid, msg
from domain.result import rank
from domain.tournament.events import Scores
from domain.tournament.state import Heat, Verdict


class Outcome(Struct, frozen=True, omit_defaults=True):
    """An outcome is a verdict as it is sent, by entrant. It needs places, scores or both."""

    places: Mapping[str, int] | None = None
    absent: Sequence[str] = ()
    scores: Mapping[str, float] | None = None


def verdict_of(heat: Heat, outcome: Outcome, *, low_wins: bool) -> Verdict:
    """Rank the seats by their places, or else by their scores. The absent share the last place."""
    if not {*outcome.absent} <= {*heat.entrants}:
        raise invalid("absent", msg("Name only entrants at this table."))
    absent = tuple(n for n, entrant in enumerate(heat.entrants) if entrant in outcome.absent)
    scores = _scores(heat, outcome.scores or {}, outcome.absent)
    if scores and not outcome.places:
        return Verdict(_by_score(scores, low_wins=low_wins), absent, scores)
    return Verdict(_places(heat, outcome.places or {}, outcome.absent), absent, scores)


def with_earlier_scores(verdict: Verdict, heat: Heat, *, low_wins: bool) -> Verdict:
    """Keep a table's scores through a correction that repeats its places or only breaks a tie."""
    if not heat.scores or verdict.absent != heat.absent:
        return verdict
    both = sorted(zip(_by_score(heat.scores, low_wins=low_wins), verdict.places, strict=True))
    in_order = rank(dict(enumerate(both)), retired=(), reason="").places
    fits = verdict.places == heat.places or in_order == tuple(place for _, place in both)
    return verdict._replace(scores=heat.scores) if fits else verdict


def _scores(heat: Heat, given: Mapping[str, float], absent: Collection[str]) -> Scores:
    if given and {*given, *absent} != {*heat.entrants}:
        raise invalid("scores", msg("Give a score to each entrant who played at this table."))
    scores = tuple(None if each in absent else given.get(each) for each in heat.entrants)
    return scores if any(each is not None for each in scores) else ()


def _by_score(scores: Scores, *, low_wins: bool) -> tuple[int, ...]:
    order = [(each is None, (each or 0) * (1 if low_wins else -1)) for each in scores]
    return rank(dict(enumerate(order)), retired=(), reason="").places


def _places(heat: Heat, places: Mapping[str, int], absent: Collection[str]) -> tuple[int, ...]:
    count, given = len(heat.entrants), [n for each, n in places.items() if each not in absent]
    everybody = {*places, *absent} == {*heat.entrants}
    if not everybody or min(given, default=1) != 1 or max(given, default=1) > count:
        fault = msg("Give each entrant at the table a place, from 1 to {count}.", count=count)
        raise invalid("places", fault)
    order = [count + 1 if each in absent else places[each] for each in heat.entrants]
    return rank(dict(enumerate(order)), retired=(), reason="").places
