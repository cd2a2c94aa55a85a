"""Pressing the clock after a command, running out of time, and coming back."""

from collections.abc import Sequence

from domain.events import Event
from domain.spans import SECOND
from domain.table import events as e
from domain.table.clock import RestsOf
from domain.table.state import STAND_IN, Table
from domain.words import Refusal


def time_left(table: Table, now: int, rests_of: RestsOf) -> dict[int, int]:
    """Milliseconds, for each seat whose clock is running."""
    terms, clocks = table.terms.clock, table.clocks
    if not terms:
        return {}
    return {
        seat: clocks.left(seat, now, terms.rests(table.seats[seat].player, rests_of))
        for seat in clocks.running
    }


def press(
    table: Table, ended_turn: int | None, events: Sequence[Event], now: int, rests_of: RestsOf
) -> e.ClocksSet | None:
    """The clocks after a command's events, if they are to change."""
    terms, clocks = table.terms.clock, table.clocks
    if not terms or table.status != "active":
        return None
    people = tuple(seat for seat in table.waiting_for if not table.bot_at(seat))
    running = () if clocks.paused else people
    banks = dict(enumerate(clocks.banks or [terms.initial * SECOND] * len(table.seats)))
    before = banks | time_left(table, now, rests_of)
    banks = dict(before)
    if ended_turn is not None and not table.bot_at(ended_turn):
        banks[ended_turn] = terms.after_turn(banks[ended_turn])
    for event in events:
        if isinstance(event, e.SeatReclaimed | e.SeatSubstituted):
            banks[event.seat] = max(banks[event.seat], terms.on_return())
        if isinstance(event, e.ClocksExtended):
            banks = {seat: bank + event.seconds * SECOND for seat, bank in banks.items()}
    if clocks.banks and running == clocks.running and banks == before:
        return None
    return e.ClocksSet(tuple(banks.values()), running)


def time_out(table: Table, seat: int) -> list[Event]:
    """Whoever gives this command has seen that the time is up; only its order is judged here."""
    if not table.terms.clock or seat not in table.clocks.running:
        raise Refusal("not_your_turn", "That seat’s clock is not running.")
    if table.terms.clock.on_timeout == "forfeit":
        return [e.SeatForfeited(seat), *table.game.retire(table.play, seat)]
    return [e.SeatTimedOut(seat, STAND_IN)]


def reclaim(table: Table, seat: int) -> list[Event]:
    if not table.seats[seat].absent:
        raise Refusal("not_absent", "No bot is playing for you.")
    return [e.SeatReclaimed(seat)]
