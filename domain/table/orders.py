"""A standing order is a turn that a player leaves to be played when it comes.

Its fate follows from the log alone, so whoever looks, and however late, finds the same.
"""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Command, Json
from domain.log import Entry
from domain.messages import Message, Refusal, msg
from domain.play.sight import Sight
from domain.table.commands import read_moves
from domain.table.events import TakenBack
from domain.table.judging import as_if_waiting_for
from domain.table.stages import stages
from domain.table.state import Table, replay
from domain.table.unit_of_work import UnitOfWork, rehearsal

_ABSENT = msg("A bot is playing for you. Take your seat back first.")


class Order(NamedTuple):
    player: str
    seat: int
    commands: Sequence[Json]


class Verdict(NamedTuple):
    stands: bool
    reason: Message | None  # It says why the order is off, or would be if its turn came now.


def ruled_out(table: Table, seat: int) -> Message | None:
    """Return why no order that the seat gave now could be played, if none could."""
    return _ABSENT if table.bot_at(seat) else _objection(table, table, seat, ())


def require_legal(table: Table, order: Order) -> None:
    """Refuse an order unless it is one turn, which would be legal if the turn had come."""
    if table.status == "active" and table.seats[order.seat].absent:
        raise Refusal("not_your_turn", _ABSENT.text)
    with rehearsal(as_if_waiting_for(table, order.seat)) as uow:
        give(uow, order)


def give(uow: UnitOfWork, order: Order) -> None:
    uow.execute_all(
        read_moves(uow.table.rules, order.commands), order.player, order.seat, standing_order=True
    )


def judge(log: Sequence[Entry], given: int, order: Order) -> Verdict:
    """Judge an order that was given at a version. One that is off when its turn comes stays off."""
    now = then = replay(None, log[:given])
    off = _hindrance(then, then, order) if order.seat in then.waiting_for else None
    for stage in stages(then, log[given:]):
        now = stage.after
        if not off and any(isinstance(entry.event, TakenBack) for entry in stage.entries):
            off = msg("A turn was taken back.")
        if not off and order.seat in now.waiting_for:
            off = _hindrance(then, now, order)
    return Verdict(not off, off or _hindrance(then, now, order))


def _hindrance(then: Table, now: Table, order: Order) -> Message | None:
    if now.seats[order.seat].player != order.player or now.bot_at(order.seat):
        return msg("You no longer play that seat.")
    if now.takeback:  # A move would turn it down, and the player has not said so.
        return msg("A takeback was waiting for an answer.")
    try:
        require_legal(now, order)
    except Refusal as refusal:  # The game's own reason comes first, since it names the cause.
        return _objection(then, now, order.seat, ()) or refusal.reason
    return _objection(then, now, order.seat, read_moves(now.rules, order.commands))


def _objection(then: Table, now: Table, seat: int, moves: Sequence[Command]) -> Message | None:
    meant, found = (table.play.seen(Sight(seat)) for table in (then, now))
    reason = now.rules.calls_off and now.rules.calls_off(meant, found, seat, moves)
    return now.rules.own(reason) if reason else None
