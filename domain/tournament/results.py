"""A table's result comes from its game, its players, or an admin, whose word is final."""

from collections.abc import Collection, Mapping

from domain.events import Event
from domain.messages import Refusal, invalid, msg, stale
from domain.result import rank
from domain.tournament import events as e
from domain.tournament.drawing import is_played_out
from domain.tournament.evolving import evolve
from domain.tournament.rounds import require_same_seats
from domain.tournament.state import Heat, Seen, Tournament, Verdict

MOST_REPORTS = 5  # One seat may report this often.


def rule(
    t: Tournament,
    number: int,
    table: int,
    places: Mapping[str, int],
    reason: str | None,
    seen: Seen = None,
    absent: Collection[str] = (),
) -> list[Event]:
    """Report a result as an admin, correct one, or adjudicate a game that is stuck."""
    require_same_seats(t, seen, number)
    heat = published_heat(t, number, table)
    verdict = _verdict(heat, places, absent)
    ruling = e.ResultReported(number, table, verdict.places, ruled=True, absent=verdict.absent)
    if verdict == heat.verdict:  # Over the players' own reports, it still closes the matter.
        return [ruling] if heat.report else []
    if seen and seen.heat(number, table).verdict != heat.verdict:
        raise stale(t.version, msg("Another result has come in for this table. Look at it first."))
    if heat.places and not reason:
        raise invalid("reason", msg("A correction needs a reason."))
    return _store(t, ruling)


def report(
    t: Tournament,
    number: int,
    table: int,
    seat: int,
    places: Mapping[str, int],
    absent: Collection[str] = (),
) -> list[Event]:
    """Record a player's report in place of their last. One that differs never undoes a result."""
    heat = published_heat(t, number, table)
    if t.terms.reporting != "players":
        raise Refusal("not_an_admin", "In this tournament the admins enter the results.")
    if t.entrants[heat.entrants[seat % len(heat.entrants)]].status == "disqualified":
        raise Refusal("not_a_player", "You have no seat at this table.")
    verdict = _verdict(heat, places, absent)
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
    heat = t.heat(number, table)
    if heat.report == "waiting" and len({t.side_of(heat, each) for each in heat.reported}) > 1:
        agreed = e.ResultReported(number, table, verdict.places, ruled=False, absent=verdict.absent)
        return [reported, *_store(t, agreed)]
    return [reported]


def take_result(
    t: Tournament,
    number: int,
    table: int,
    game: str,
    places: tuple[int, ...],
    idle: Collection[int] = (),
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
    return _store(t, e.ResultReported(number, table, ranked, ruled=False, idle=away))


def by_seat(t: Tournament, heat: Heat) -> tuple[int, ...]:
    """Return the places as the game has them, where partners share theirs."""
    seats = (heat.places or ()) * t.seats_each
    return rank(dict(enumerate(seats)), retired=(), reason="").places


def published_heat(t: Tournament, number: int, table: int) -> Heat:
    heat = t.heat(number, table)
    if not t.round(number).published:
        raise Refusal("round_unpublished", "Publish the round first.")
    return heat


def _verdict(heat: Heat, places: Mapping[str, int], absent: Collection[str]) -> Verdict:
    """Check and rank the places. Those who are `absent` need none, and share the last one."""
    if not {*absent} <= {*heat.entrants}:
        raise invalid("absent", msg("Name only entrants at this table."))
    count, given = len(heat.entrants), [n for each, n in places.items() if each not in absent]
    everybody = {*places, *absent} == {*heat.entrants}
    if not everybody or min(given, default=1) != 1 or max(given, default=1) > count:
        fault = msg("Give each entrant at the table a place, from 1 to {count}.", count=count)
        raise invalid("places", fault)
    seats = tuple(n for n, entrant in enumerate(heat.entrants) if entrant in absent)
    order = {n: count + 1 if n in seats else places[each] for n, each in enumerate(heat.entrants)}
    return Verdict(rank(order, retired=(), reason="").places, seats)


def _store(t: Tournament, result: e.ResultReported) -> list[Event]:
    return [result, e.TournamentFinished()] if is_played_out(evolve(t, result)) else [result]
