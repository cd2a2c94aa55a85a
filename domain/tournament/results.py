"""A table's result comes from its game, its players, or an admin, whose word is final."""

from collections.abc import Collection, Sequence

from domain.events import Event
from domain.messages import Refusal, invalid, msg, stale
from domain.result import rank
from domain.tournament import events as e
from domain.tournament.drawing import is_played_out
from domain.tournament.evolving import evolve
from domain.tournament.rounds import require_same_seats
from domain.tournament.state import Heat, Seen, Tournament, Verdict
from domain.tournament.verdicts import Outcome, verdict_of, with_earlier_scores

MOST_REPORTS = 5  # One seat may report this often.


def rule(
    t: Tournament, number: int, table: int, outcome: Outcome, reason: str | None, seen: Seen = None
) -> list[Event]:
    """Report a result as an admin, correct one, or adjudicate a game that is stuck."""
    require_same_seats(t, seen, number)
    heat, low_wins = published_heat(t, number, table), t.terms.scoring.low_wins
    verdict = verdict_of(heat, outcome, low_wins=low_wins)
    if outcome.scores is None:
        verdict = with_earlier_scores(verdict, heat, low_wins=low_wins)
    ruling = e.ResultReported(number, table, ruled=True, **verdict._asdict())
    if verdict == heat.verdict:  # Over the players' own reports, it still closes the matter.
        return [ruling] if heat.report else []
    if seen and seen.heat(number, table).verdict != heat.verdict:
        raise stale(t.version, msg("Another result has come in for this table. Look at it first."))
    if heat.places and not reason:
        raise invalid("reason", msg("A correction needs a reason."))
    return _store(t, ruling)


def report(t: Tournament, number: int, table: int, seat: int, outcome: Outcome) -> list[Event]:
    """Record a player's report in place of their last. One that differs never undoes a result."""
    heat = published_heat(t, number, table)
    if t.terms.reporting != "players":
        raise Refusal("not_an_admin", "In this tournament the admins enter the results.")
    if t.entrants[heat.entrants[seat % len(heat.entrants)]].status == "disqualified":
        raise Refusal("not_a_player", "You have no seat at this table.")
    verdict = verdict_of(heat, outcome, low_wins=t.terms.scoring.low_wins)
    if verdict == heat.reported.get(seat, heat.verdict) and not heat.ruled:
        return []
    if heat.ruled:
        raise Refusal("result_final", "An admin has given this table’s result.")
    if not heat.places:  # The result that ended the tournament may still be disputed.
        t.require_running()
    if sum(by == seat for by, _ in heat.reports) >= MOST_REPORTS:
        raise Refusal("too_many_reports", "You have reported too often. Ask an admin.")
    reported = e.PlacesReported(number, table, seat, *verdict)
    t = evolve(t, reported)
    if agreed := _newly_agreed(t, t.heat(number, table)):
        result = e.ResultReported(number, table, ruled=False, **agreed._asdict())
        return [reported, *_store(t, result)]
    return [reported]


def _newly_agreed(t: Tournament, heat: Heat) -> Verdict | None:
    """Return what two sides have said and the result lacks. Scores too need two sides' word."""

    def by_two_sides(reports: dict[int, Verdict]) -> Verdict | None:
        sides = {t.side_of(heat, seat): each for seat, each in reports.items()}
        return sides.popitem()[1] if len(sides) > 1 else None

    if heat.report == "disputed" or heat.scores:
        return None
    if scored := by_two_sides({seat: each for seat, each in heat.reported.items() if each.scores}):
        return scored
    placed = by_two_sides(heat.reported)
    return placed._replace(scores=()) if placed and not heat.places else None


def take_result(
    t: Tournament,
    number: int,
    table: int,
    game: str,
    places: tuple[int, ...],
    idle: Collection[int] = (),
    scores: Sequence[int | None] = (),
) -> list[Event]:
    """Take a finished game's result, unless an admin has ruled on it.

    `idle` has the game's seats whose players ran out of time and never moved.
    """
    heat = t.heat_of(game, number, table)
    if not heat or heat.places or t.status != "active":
        return []
    count = len(heat.entrants)  # A pair has the better of its two seats' places.
    ranked = rank({n: min(places[n::count]) for n in range(count)}, retired=(), reason="").places
    away = tuple(n for n in range(count) if {*range(n, len(places), count)} <= {*idle})
    known = [float(each) for each in scores if each is not None]
    totals = tuple(sum(known[n::count]) for n in range(count)) if len(known) == len(places) else ()
    return _store(t, e.ResultReported(number, table, ranked, False, (), away, totals))


def by_seat(t: Tournament, heat: Heat) -> tuple[int, ...]:
    """Return the places as the game has them, where partners share theirs."""
    seats = (heat.places or ()) * t.seats_each
    return rank(dict(enumerate(seats)), retired=(), reason="").places


def published_heat(t: Tournament, number: int, table: int) -> Heat:
    heat = t.heat(number, table)
    if not t.round(number).published:
        raise Refusal("round_unpublished", "Publish the round first.")
    return heat


def _store(t: Tournament, result: e.ResultReported) -> list[Event]:
    """Add what follows from a result: the end, or a final that must now be played again."""
    after = evolve(t, result)
    if t.status == "active" and is_played_out(after):
        return [result, e.TournamentFinished()]
    if t.status == "finished" and not t.blanked and is_played_out(t) and not is_played_out(after):
        return [result, e.TournamentReopened()]
    return [result]
