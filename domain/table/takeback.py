"""Take a turn back. Nothing is deleted: an event says to which version play returns."""

from domain.events import Event
from domain.messages import Refusal
from domain.table import events as e
from domain.table.state import Table, Takeback


def request(table: Table, seat: int) -> list[Event]:
    if table.play.secret:  # Any move's outcome may have given a secret away.
        raise Refusal("takeback_too_late", "No turn can be taken back in a game with secrets.")
    if table.takeback:
        raise Refusal("takeback_pending", "A takeback is waiting for an answer already.")
    if seat not in table.rewinds:
        raise Refusal("nothing_to_take_back", "You have no turn to take back.")
    if not can_take_back(table, seat):
        raise Refusal(
            "takeback_too_late", "A turn can’t be taken back across a die roll or a resignation."
        )
    asked = Takeback(seat, table.rewinds[seat].version)
    return [e.TakebackRequested(seat, asked.to), *_if_all_agree(table, asked)]


def agree(table: Table, seat: int) -> list[Event]:
    asked = _pending(table)
    if seat not in yet_to_agree(table, asked):
        raise Refusal("already_agreed", "This takeback has your agreement already.")
    return [e.TakebackAgreed(seat), *_if_all_agree(table, asked.agreed_by(seat))]


def decline(table: Table, seat: int) -> list[Event]:
    _pending(table)
    return [e.TakebackDeclined(seat)]


def can_take_back(table: Table, seat: int) -> bool:
    rewind = None if table.play.secret else table.rewinds.get(seat)
    return rewind is not None and rewind.version >= table.irreversible_at


def yet_to_agree(table: Table, asked: Takeback) -> list[int]:
    content = {None, *(table.seats[seat].player for seat in (asked.seat, *asked.agreed))}
    others = (n for n, seat in enumerate(table.seats) if seat.player not in content)
    return [n for n in others if not table.seats[n].retired]


def _pending(table: Table) -> Takeback:
    if not table.takeback:
        raise Refusal("no_takeback", "Nobody is asking for a takeback.")
    return table.takeback


def _if_all_agree(table: Table, asked: Takeback) -> list[Event]:
    return [] if yet_to_agree(table, asked) else [e.TakenBack(asked.seat, asked.to)]
