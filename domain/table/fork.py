"""A fork plays on from a point in another game."""

from collections.abc import Sequence

from domain.events import Event
from domain.log import Cause, Entry, by_command
from domain.messages import Refusal
from domain.table import commands as c
from domain.table import events as e
from domain.table.unit_of_work import UnitOfWork


def fork(
    uow: UnitOfWork, entries: Sequence[Entry], version: int, occupants: Sequence[c.Join | c.AddBot]
) -> None:
    """Seat `occupants` at a new table, and copy the play up to the last whole command at `version`.

    Events are copied, not judged, so this works whichever revision of the rules made them.
    """
    set_up, moves = _play_until(entries, version)
    for seat, occupant in enumerate(occupants):
        if isinstance(occupant, c.Join):
            seated: Event = e.SeatTaken(seat, occupant.player)
        else:
            seated = e.BotSeated(seat, occupant.level)
        start = [e.GameStarted(), *set_up] if seat == len(occupants) - 1 else []
        uow.record(Cause(occupant.as_json(), uow.table.terms.host), [seated, *start])
    for cause, events in moves:
        assert cause.seat is not None
        uow.record(Cause(cause.command, uow.table.seats[cause.seat].player, cause.seat), events)
    uow.close()


def _play_until(
    entries: Sequence[Entry], version: int
) -> tuple[list[Event], list[tuple[Cause, list[Event]]]]:
    """Return the set-up and the moves that stand, without clocks, stand-ins or takebacks."""
    set_up: list[Event] | None = None
    moves: dict[int, tuple[Cause, list[Event]]] = {}
    for cause, group in by_command(entries):
        if group[-1].version > version:
            break
        events = [entry.event for entry in group]
        in_game = [event for event in events if type(event) not in e.TABLE_EVENTS]
        if e.GameStarted() in events:
            set_up = in_game
        elif isinstance(left := events[0], e.SeatResigned | e.SeatForfeited | e.SeatDisqualified):
            resigned = Cause(c.Resign().as_json(), seat=left.seat)
            moves[group[0].version] = resigned, [e.SeatResigned(left.seat), *in_game]
        elif in_game:
            moves[group[0].version] = cause, in_game
        for to in (event.to for event in events if isinstance(event, e.TakenBack)):
            while next(reversed(moves), 0) > to:
                moves.popitem()
    if set_up is None:
        raise Refusal("not_started", "The game had not started by then.")
    return set_up, list(moves.values())
