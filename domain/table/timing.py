"""Press the clock after a command, and judge running out of time and coming back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from domain.catalogue import BUILT_IN
from domain.events import Event
from domain.kit.game import AnyGame
from domain.messages import Refusal
from domain.play.judging import retire
from domain.spans import SECOND, Span
from domain.table import events as e
from domain.table.clock import PackageOf, PausesOf
from domain.table.commands import TimeOut
from domain.table.state import STAND_IN, Table

SeatPauses = Mapping[int, Sequence[Span]]


def seat_pauses(table: Table, pauses_of: PausesOf) -> SeatPauses:
    """Look up when each running clock stands still."""
    terms, package = table.terms.clock, package_of(table.rules)
    return {
        seat: terms.pauses(table.seats[seat].player, pauses_of, package)
        for seat in table.clocks.running
        if terms
    }


def time_left(table: Table, now: int, pauses: SeatPauses) -> dict[int, int]:
    """Return the milliseconds on each running clock, by seat."""
    clocks = table.clocks
    return {seat: clocks.left(seat, now, pauses.get(seat, ())) for seat in clocks.running}


def deadline(table: Table, seat: int, now: int, pauses_of: PausesOf) -> int:
    pauses = seat_pauses(table, pauses_of)[seat]
    return table.clocks.as_of(now, pauses).deadline(seat, pauses)


def package_of(rules: AnyGame) -> PackageOf | None:
    """Return None for a built-in game, which can't go missing."""
    return None if rules.name in BUILT_IN else PackageOf(rules.name)


class Press(NamedTuple):
    """A press is what a command did, as far as the clocks care."""

    before: Table
    events: Sequence[Event] = ()
    ended_turn: int | None = None  # The command ended this seat's turn.


def clocks_after(table: Table, press: Press, now: int, pauses: SeatPauses) -> e.ClocksSet | None:
    """Return the clocks after a command's events, if they are to change."""
    terms, clocks = table.terms.clock, table.clocks
    if not terms or table.status != "active":
        return None
    people = tuple(seat for seat in table.waiting_for if not table.bot_at(seat))
    running = () if clocks.paused else people
    seats = range(len(table.seats))
    stored = dict(enumerate(clocks.banks or [terms.initial * SECOND for _ in seats]))
    before = list((stored | time_left(table, now, pauses)).values())
    banks, earned = list(before), list(clocks.earned or [0 for _ in seats])
    if (seat := press.ended_turn) is not None and not table.bot_at(seat):
        banks[seat] = terms.after_turn(before[seat])
        earned[seat] += banks[seat] - before[seat]
    for event in press.events:
        match event:
            case e.SeatReclaimed(seat) | e.SeatSubstituted(seat):
                banks[seat] = max(banks[seat], terms.on_return())
            case e.ClocksExtended(seconds):
                banks = [bank + seconds * SECOND for bank in banks]
            case e.TakenBack(seat):
                then = press.before.rewinds[seat].earned or [0 for _ in seats]
                banks = [terms.after_takeback(banks[n], earned[n] - then[n]) for n in seats]
                earned = list(then)
    if clocks.banks and running == clocks.running and banks == before:
        return None
    return e.ClocksSet(tuple(banks), running, tuple(earned))


def ran_out(table: Table, now: int, pauses_of: PausesOf) -> list[tuple[TimeOut, int]]:
    """Return the command for each seat whose time is up, in the order in which they ran out."""
    left = time_left(table, now, seat_pauses(table, pauses_of))
    late = sorted((deadline(table, n, now, pauses_of), n) for n in left if not left[n])
    commands = []
    for _, group in groupby(late, itemgetter(0)):
        first, *others = (seat for _, seat in group)
        commands += [(TimeOut((*others,) or None), first), *((TimeOut(), n) for n in others)]
    return commands


def time_out(table: Table, seat: int, along_with: Sequence[int]) -> list[Event]:
    """Whoever gives this command has seen that the time is up; only its order is judged here."""
    seats = seat, *along_with
    if not table.terms.clock or not Counter(seats) <= Counter(table.clocks.running):
        raise Refusal("not_your_turn", "That seat’s clock is not running.")
    if table.terms.clock.on_timeout == "forfeit":
        together = [e.RanOutTogether(seats)] if along_with else []
        return [e.SeatForfeited(seat), *together, *retire(table.play, seat)]
    return [e.SeatTimedOut(seat, STAND_IN)]


def reclaim(table: Table, seat: int) -> list[Event]:
    if not table.seats[seat].absent:
        raise Refusal("not_absent", "No bot is playing for you.")
    return [e.SeatReclaimed(seat)]
