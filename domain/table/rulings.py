"""A tournament's admins can make these rulings at one of its tables."""

from msgspec.structs import astuple

from domain.events import Event
from domain.messages import Refusal
from domain.play.judging import retire
from domain.result import ADJUDICATED, rank
from domain.table import commands as c
from domain.table import events as e
from domain.table.state import Table

LONGEST_EXTENSION = 10**9


def decide(table: Table, ruling: c.Ruling) -> list[Event]:
    """Judge only whether a ruling is possible now. The tournament records that an admin made it."""
    seats = range(len(table.seats))
    playing = [n for n in seats if table.status == "active" and not table.seats[n].retired]
    started = table.status in ("active", "finished")
    timed = bool(playing and table.terms.clock)
    if table.terms.tournament:
        match ruling:
            case c.Adjudicate(places) if started and len(places) == len(seats):
                result = rank(dict(enumerate(places)), (), ADJUDICATED)
                return [e.GameAdjudicated(), e.GameFinished(*astuple(result))]
            case c.CallOff() if started:  # It may have ended just as its round was withdrawn.
                return [e.GameCancelled()]
            case c.SetVisibility(visibility, hidden):
                return [e.GameVisibilitySet(visibility, hidden)]
            case c.Disqualify(seat) if seat in playing:
                return [e.SeatDisqualified(seat), *retire(table.play, seat)]
            case c.Substitute(seat, player) if seat in playing:
                return [e.SeatSubstituted(seat, player, was=table.seats[seat].player)]
            case c.ExtendClocks(seconds) if timed and 0 < seconds < LONGEST_EXTENSION:
                return [e.ClocksExtended(seconds)]
            case c.PauseClocks(paused) if timed:
                return [e.ClocksPaused() if paused else e.ClocksResumed()]
    raise Refusal("not_an_admin", "No admin could rule so at this point.")
