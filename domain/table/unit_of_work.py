"""A unit of work judges several commands in turn, to be stored together or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import astuple

from domain.chance import Chance, DiceAhead, NoChance
from domain.events import Command, Event
from domain.log import Cause, Entry, numbered
from domain.messages import Refusal
from domain.table import events as e
from domain.table import timing
from domain.table.judging import decide, require_in_play
from domain.table.state import Table, replay
from domain.table.timing import SeatPauses


class UnitOfWork:
    start: Table | None  # It began at this table, unless it made the game.
    table: Table

    def __init__(
        self, table: Table | e.GameCreated, now: int, chance: Chance, pauses: SeatPauses = {}
    ) -> None:
        """Begin at a table, or at a new one with these terms."""
        self.now, self.chance, self.pauses = now, chance, pauses
        if isinstance(table, Table):
            self.start, self.table, self.entries = table, table, list[Entry]()
        else:
            self.entries = [Entry(1, now, table, Cause({"type": "create"}, table.host))]
            self.start, self.table = None, replay(None, self.entries)

    def execute(
        self,
        command: Command,
        by: str | None = None,
        seat: int | None = None,
        *,
        standing_order: bool = False,
    ) -> None:
        cause = Cause(command.as_json(), by, seat, standing_order=standing_order)
        before, events = self.table, list[Event]()
        try:
            for event in decide(self.table, seat, command, self.chance):
                events.append(event)
        except DiceAhead:
            self.record(cause, events)  # A preview shows all that comes before the roll.
            raise
        if before.play.secret and isinstance(self.chance, NoChance):
            self.record(cause, events[:1])  # What follows, such as the end, could show a secret.
        elif events:
            self.record(cause, events)
            ended_turn = type(events[0]) not in e.TABLE_EVENTS and not self.table.mid_turn
            self.close(timing.Press(before, events, seat if ended_turn else None))

    def execute_all(
        self, commands: Sequence[Command], by: str, seat: int, *, standing_order: bool = False
    ) -> None:
        """Execute commands. Only the last may roll, or a later refusal could discard a bad roll."""
        chance = self.chance
        if self.table.play.secret and len(commands) > 1:  # A refusal could tell what one found out.
            raise Refusal("dice_ahead", "In a game with secrets, send one command at a time.")
        if self.table.play.foreseen and len(commands) > 1:
            raise Refusal("not_your_turn", "In this game you can plan only one move ahead.")
        for number, command in enumerate(commands, start=1):
            if standing_order and number > 1 and not self.table.mid_turn:
                raise Refusal("not_your_turn", "A standing order is for one turn only.")
            last = number == len(commands)
            self.chance = chance if last else NoChance()
            require_in_play(self.table, seat)
            try:
                self.execute(command, by, seat, standing_order=standing_order)
            except DiceAhead:
                if last:
                    raise
                raise Refusal(
                    "dice_ahead",
                    "Command {number} rolls dice, so no other can be sent after it.",
                    number=number,
                ) from None

    def record(self, cause: Cause | None, events: Sequence[Event]) -> None:
        entries = numbered(cause, events, self.table.version, self.now)
        self.table = replay(self.table, entries)
        self.entries += entries

    def close(self, press: timing.Press | None = None) -> None:
        """Record what follows any command: the result, or else the clocks."""
        table, press = self.table, press or timing.Press(self.table)
        if table.status == "active" and (result := table.play.result):
            self.record(None, [e.GameFinished(*astuple(result))])
        elif clocks := timing.clocks_after(table, press, self.now, self.pauses):
            self.record(None, [clocks])


@contextmanager
def rehearsal(table: Table) -> Iterator[UnitOfWork]:
    """Try commands that will not be stored. The block ends at the first roll of a die."""
    with suppress(DiceAhead):
        yield UnitOfWork(table, table.updated_at, NoChance())
