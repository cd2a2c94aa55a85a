"""Several commands judged one after another, to be stored together or not at all."""

from collections.abc import Sequence

from msgspec.structs import astuple

from domain.chance import Chance, DiceAhead
from domain.events import Command, Event
from domain.log import Cause, Entry, numbered
from domain.table import events as e
from domain.table.play import decide
from domain.table.state import Table, replay


class Sitting:
    table: Table

    def __init__(self, table: Table | e.GameCreated, now: int, chance: Chance) -> None:
        """Sit down at a table, or at a new one with these terms."""
        self.now, self.chance = now, chance
        if isinstance(table, Table):
            self.table, self.entries = table, list[Entry]()
        else:
            self.entries = [Entry(1, now, table, Cause({"type": "create"}, table.host))]
            self.table = replay(None, self.entries)

    def give(self, command: Command, by: str | None = None, seat: int | None = None) -> None:
        cause, events = Cause(command.as_json(), by, seat), list[Event]()
        try:
            for event in decide(self.table, seat, command, self.chance):
                events.append(event)
        except DiceAhead:
            self.record(cause, events)  # a preview shows all that comes before the roll
            raise
        self.record(cause, events)
        if self.table.status == "active" and (result := self.table.game.result(self.table.play)):
            self._add([Entry(self.table.version + 1, self.now, e.GameFinished(*astuple(result)))])

    def record(self, cause: Cause, events: Sequence[Event]) -> None:
        self._add(numbered(cause, events, self.table.version, self.now))

    def _add(self, entries: list[Entry]) -> None:
        self.table = replay(self.table, entries)
        self.entries += entries
