"""Work out a game's clocks when it is read, since its stored view has no holidays or outages."""

from typing import Annotated

from domain.spans import SECOND, end_of_cover
from domain.table.clock import ClockTerms, PausesOf
from domain.table.timing import package_of
from domain.timestamps import to_rfc3339
from projections.board import Board
from projections.views import Timestamp, about, derive


class ClockView(ClockTerms, frozen=True, kw_only=True):
    paused: bool
    left: Annotated[list[float], about("Seconds, by seat.")]
    deadlines: list[Timestamp | None]
    away_until: list[Timestamp | None]


def clock_now(board: Board, now: int, pauses_of: PausesOf) -> ClockView | None:
    terms, clocks = board.clock, board.clocks
    if not terms or not clocks:
        return None
    left = list(clocks.banks or [terms.initial * SECOND] * len(board.seats))
    deadlines: list[str | None] = [None] * len(left)
    away_until = list(deadlines)
    live = board.status in ("open", "active")
    for number, seat in enumerate(board.seats):
        if not seat.player or not (live or number in clocks.stopped):
            continue
        pauses = terms.pauses(seat.player, pauses_of, package_of(board.rules))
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
