"""A review weighs a game's moves against the strongest bot's. It holds ids, and not words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.events import Json
from domain.log import Entry, by_command
from domain.messages import Refusal
from domain.play.sight import Sight
from domain.table import events as e
from domain.table.commands import read_command
from domain.table.state import Table, replay
from domain.table.unit_of_work import UnitOfWork, rehearsal
from projections import history
from projections.views import View


class MarkedTurn(View, frozen=True):
    before: int  # The move was chosen at this version.
    line: history.Line
    gain: float
    loss: float
    better: Json  # The strongest bot would have given this command.
    better_line: history.Line


class SeatReview(View, frozen=True):
    best: MarkedTurn | None = None
    miss: MarkedTurn | None = None


class Review(View, frozen=True):
    reached: int  # Moves have been weighed up to this version.
    seats: list[SeatReview]
    done: bool = False


class Move(NamedTuple):
    before: Table
    seat: int
    command: Json
    entries: list[Entry]


def standing_moves(entries: Sequence[Entry]) -> list[Move]:
    """Return the moves that seats made for themselves, without those that were taken back."""
    moves, table = list[Move](), None
    for cause, group in by_command(entries):
        if table and cause.seat is not None and type(group[0].event) not in e.TABLE_EVENTS:
            seat = table.seats[cause.seat]
            if not (seat.absent or seat.retired):
                moves.append(Move(table, cause.seat, cause.command, group))
        for to in (entry.event.to for entry in group if isinstance(entry.event, e.TakenBack)):
            while moves and moves[-1].before.version >= to:
                moves.pop()
        table = replay(table, group)
    return moves


def suppose(table: Table, seat: int, command: Json) -> UnitOfWork:
    """Try a command without storing it, and stop at its first die roll."""
    with rehearsal(table) as uow:
        uow.execute(read_command(table.rules, command, "command"), seat=seat)
    return uow


def headline(table: Table, entries: Sequence[Entry]) -> history.Line:
    """Return the line that tells a move itself, without whatever it set off."""
    return history.lines_of(table, entries)[0]


def reviewing(review: Review, entries: Sequence[Entry]) -> Iterator[Review]:
    """Carry a review on, yielding it after each move, so that the work can stop anywhere."""
    for move in standing_moves(entries):
        if move.entries[-1].version > review.reached:
            seats = list(review.seats)
            if turn := _weigh(move):
                seats[move.seat] = _with_turn(seats[move.seat], turn)
            review = Review(move.entries[-1].version, seats)
            yield review


def _weigh(move: Move) -> MarkedTurn | None:
    table, rules, appraise = move.before, move.before.rules, move.before.rules.coach.appraise
    try:
        suppose(table, move.seat, move.command)
    except Refusal:  # The move was played under other rules than today's.
        return None
    command = read_command(rules, move.command, "command")
    if not (appraisal := appraise and appraise(table.play.seen(Sight(move.seat)), command)):
        return None
    better = appraisal.better.as_json()
    instead = headline(table, suppose(table, move.seat, better).entries)
    played = headline(table, move.entries)
    return MarkedTurn(table.version, played, appraisal.gain, appraisal.loss, better, instead)


def _with_turn(so_far: SeatReview, turn: MarkedTurn) -> SeatReview:
    best, miss = so_far.best, so_far.miss
    if (turn.gain, -turn.loss) > ((best.gain, -best.loss) if best else (0, 0)):
        best = turn
    return SeatReview(best, turn if turn.loss > (miss.loss if miss else 0) else miss)
