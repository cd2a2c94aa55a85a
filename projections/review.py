"""A review weighs every move of a game by the chance of winning. It holds ids, and not names."""

from collections.abc import Iterator, Sequence
from math import exp
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple

from msgspec import field
from msgspec.structs import replace

from domain.chance import DiceAhead, NoChance
from domain.events import Command, Json
from domain.log import Entry
from domain.messages import Refusal
from domain.play.analysis import Analyst, Timer
from domain.play.sight import Sight
from domain.table import events as e
from domain.table.commands import read_command
from domain.table.stages import stages
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork, rehearsal
from domain.table.variation import rolls_in
from projections import history
from projections.language import LANGUAGES, localize
from projections.views import View

Mark = Literal["inaccuracy", "mistake", "blunder"]
MARKS: dict[Mark, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}
LINE = 4  # A marked move's better line has this many moves, unless dice or a secret end it.
SLIP = 0.15  # A move that gives away this chance has an accuracy of 1/e.


class Better(View, frozen=True):
    commands: list[Json]  # The first is the better move, and the rest are the best replies.
    lines: list[history.Line]
    contrast: dict[str, str]  # It is keyed by language, and may be empty.


class WeighedMove(View, frozen=True):
    before: int  # The move was chosen at this version.
    after: int
    seat: int
    command: Json
    line: history.Line
    chances: list[float]
    weighed: bool = False  # A stand-in's move is not, nor one that today's rules refuse.
    gain: float = 0
    loss: float = 0
    luck: list[float] = field(default_factory=list)  # The dice changed each chance by this much.
    better: Better | None = None

    @property
    def mark(self) -> Mark | None:
        return mark_of(self.loss)


class Review(View, frozen=True):
    start: list[float] = field(default_factory=list)  # The chances before the first move are these.
    moves: list[WeighedMove] = field(default_factory=list)
    done: bool = False

    def weighed_of(self, seat: int) -> list[WeighedMove]:
        return [move for move in self.moves if move.seat == seat and move.weighed]

    def accuracy(self, seat: int) -> float | None:
        each = [exp(-move.loss / SLIP) for move in self.weighed_of(seat)]
        return round(fmean(each), 3) if each else None

    def best(self, seat: int) -> WeighedMove | None:
        gainful = (move for move in self.weighed_of(seat) if move.gain > 0)
        return max(gainful, key=lambda move: (move.gain, -move.loss), default=None)

    def miss(self, seat: int) -> WeighedMove | None:
        missed = (move for move in self.weighed_of(seat) if move.better)
        return max(missed, key=lambda move: move.loss, default=None)


class Move(NamedTuple):
    before: Table
    seat: int
    command: Json
    entries: list[Entry]
    after: Table


def mark_of(loss: float) -> Mark | None:
    return next((mark for mark, least in MARKS.items() if loss >= least), None)


def standing_moves(entries: Sequence[Entry]) -> list[Move]:
    """Return the moves that were not taken back."""
    moves = list[Move]()
    for before, cause, group, after in stages(None, entries):
        kind = type(group[0].event)
        if before and cause.seat is not None and kind not in e.TABLE_EVENTS:
            moves.append(Move(before, cause.seat, cause.command, group, after))
        for to in (entry.event.to for entry in group if isinstance(entry.event, e.TakenBack)):
            while moves and moves[-1].before.version >= to:
                moves.pop()
    return moves


def suppose(table: Table, seat: int, command: Json) -> UnitOfWork:
    """Try a command without storing it, and stop at its first die roll."""
    with rehearsal(table) as uow:
        uow.execute(read_command(table.rules, command, "command"), seat=seat)
    return uow


def reviewing(review: Review, entries: Sequence[Entry], timer: Timer) -> Iterator[Review]:
    """Carry a review on, yielding it after each move, so that the work can stop anywhere."""
    for number, move in [*enumerate(standing_moves(entries))][len(review.moves) :]:
        analyst = Analyst(Random(number), timer)
        if not review.moves:
            review = Review(_rounded(analyst.chances(move.before.play)))
        had = review.moves[-1].chances if review.moves else review.start
        review = replace(review, moves=[*review.moves, _weigh(analyst, move, had[move.seat])])
        yield review


def _weigh(analyst: Analyst, move: Move, had: float) -> WeighedMove:
    table, seat, chances = move.before, move.seat, analyst.chances(move.after.play)
    line = history.lines_of(table, move.entries)[0]
    told = WeighedMove(
        table.version, move.after.version, seat, move.command, line, _rounded(chances)
    )
    if table.seats[seat].absent or table.seats[seat].retired:
        return told
    try:
        suppose(table, seat, move.command)
    except Refusal:
        return told
    command = read_command(table.rules, move.command, "command")
    expected, loss, better = analyst.weigh(table.play, seat, command)
    told = replace(told, weighed=True, gain=round(expected[seat] - had, 3))
    if rolls_in(table, move.entries):
        told = replace(told, luck=_rounded([a - b for a, b in zip(chances, expected, strict=True)]))
    if not better:
        return told
    length = LINE if mark_of(loss) else 1
    return replace(told, loss=loss, better=_better(analyst, move, command, better, length))


def _better(analyst: Analyst, move: Move, played: Command, better: Command, most: int) -> Better:
    rules, uow = move.before.rules, UnitOfWork(move.before, move.before.updated_at, NoChance())
    commands, lines, seat = list[Json](), list[history.Line](), move.seat
    following: Command | None = better
    while following:
        before, written = uow.table, len(uow.entries)
        commands.append(following.as_json())
        try:
            uow.execute(following, seat=seat)
            goes_on = len(commands) < most and bool(uow.table.waiting_for)
        except DiceAhead:
            goes_on = False
        lines.append(history.lines_of(before, uow.entries[written:])[0])
        seat = uow.table.waiting_for[0] if goes_on else seat
        following = analyst.best(uow.table.play, seat) if goes_on else None
    known, contrast = move.before.play.seen(Sight(move.seat)), rules.coach.contrast
    said = contrast and contrast(known, played, better)
    return Better(commands, lines, {n: localize(rules.own(said), n) for n in LANGUAGES if said})


def _rounded(chances: Sequence[float]) -> list[float]:
    return [round(each, 4) for each in chances]
