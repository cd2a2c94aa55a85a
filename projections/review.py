"""A game's moves, weighed against the strongest bot's. Held as ids, like the history."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.chance import DiceAhead, NoChance
from domain.events import Json
from domain.log import Entry, by_command
from domain.messages import Refusal
from domain.table import events as e
from domain.table.commands import read_command
from domain.table.state import Table, replay
from domain.table.unit_of_work import UnitOfWork
from projections import history


class Move(NamedTuple):
    before: Table
    seat: int
    command: Json
    entries: list[Entry]


def standing_moves(entries: Sequence[Entry]) -> list[Move]:
    """The moves that seats made for themselves, without those that were taken back."""
    moves, table = list[Move](), None
    for cause, group in by_command(entries):
        if table and cause.seat is not None and type(group[0].event) not in e.TABLE_EVENTS:
            seat = table.seats[cause.seat]
            if not (seat.absent or seat.retired):
                moves.append(Move(table, cause.seat, cause.command, group))
        for to in (entry.event.to for entry in group if isinstance(entry.event, e.TakenBack)):
            moves = [move for move in moves if move.before.version < to]
        table = replay(table, group)
    return moves


def suppose(table: Table, seat: int, command: Json) -> UnitOfWork:
    """What a command would do, up to its first die roll."""
    uow = UnitOfWork(table, table.updated_at, NoChance())
    with suppress(DiceAhead):
        uow.execute(read_command(table.rules, command, "command"), seat=seat)
    return uow


def headline(table: Table, entries: Sequence[Entry]) -> Json:
    """The line that tells a move itself, without whatever it set off."""
    return history.extend([], table.rules, entries)[0]


def blank_review(seats: int) -> Json:
    return {"reached": 0, "seats": [{"best": None, "miss": None} for _ in range(seats)]}


def reviewing(review: Json, entries: Sequence[Entry]) -> Iterator[Json]:
    """Carry a review on, yielding it after each move, so that the work can stop anywhere."""
    for move in standing_moves(entries):
        if move.entries[-1].version > review["reached"]:
            seats = list(review["seats"])
            if turn := _weigh(move):
                seats[move.seat] = _marked(seats[move.seat], turn)
            review = {"reached": move.entries[-1].version, "seats": seats}
            yield review


def _weigh(move: Move) -> Json | None:
    table, game = move.before, move.before.rules
    try:
        suppose(table, move.seat, move.command)
    except Refusal:  # it was played under other rules than today's
        return None
    command = read_command(game, move.command, "command")
    if not (appraisal := game.appraise and game.appraise(table.play, command)):
        return None
    better = appraisal.better.as_json()
    return {
        "before": table.version,
        "line": headline(table, move.entries),
        "gain": appraisal.gain,
        "loss": appraisal.loss,
        "better": better,
        "better_line": headline(table, suppose(table, move.seat, better).entries),
    }


def _marked(marks: Json, turn: Json) -> Json:
    best, miss = marks["best"], marks["miss"]
    if (turn["gain"], -turn["loss"]) > ((best["gain"], -best["loss"]) if best else (0, 0)):
        best = turn
    if turn["loss"] > (miss["loss"] if miss else 0):
        miss = turn
    return {"best": best, "miss": miss}
