"""Work out a game's clocks when it is read, since its stored view has no holidays or outages."""

from typing import Annotated

from domain.spans import SECOND, end_of_cover
from domain.table.clock import ClockTerms, PausesOf
from domain.table.timing import package_of
from domain.timestamps import to_rfc3339
from projections.overview import GameOverview
from projections.views import Timestamp, about, derive


class ClockView(ClockTerms, frozen=True, kw_only=True):
    paused: bool
    left: Annotated[list[float], about("Seconds, by seat.")]
    deadlines: list[Timestamp | None]
    away_until: list[Timestamp | None]


def clock_now(overview: GameOverview, now: int, pauses_of: PausesOf) -> ClockView | None:
    terms, clocks = overview.clock, overview.clocks
    if not terms or not clocks:
        return None
    left = list(clocks.banks or [terms.initial * SECOND] * len(overview.seats))
    deadlines: list[str | None] = [None] * len(left)
    away_until = list(deadlines)
    live = overview.status in ("open", "active")
    for number, seat in enumerate(overview.seats):
        if not seat.player or not (live or number in clocks.stopped):
            continue
        pauses = terms.pauses(seat.player, pauses_of, package_of(overview.rules))
        if live:
            away_until[number] = to_rfc3339(end_of_cover(pauses, now))
        if number in clocks.stopped:
            left[number] = clocks.left(number, clocks.stopped_at, pauses)
        if number in clocks.running:
            left[number] = clocks.left(number, now, pauses)
            deadlines[number] = to_rfc3339(clocks.as_of(now, pauses).deadline(number, pauses))
    seconds = [bank / SECOND for bank in left]
    return derive(
        ClockView,
        terms,
        paused=clocks.paused,
        left=seconds,
        deadlines=deadlines,
        away_until=away_until,
    )
