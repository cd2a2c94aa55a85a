"""Several commands judged one after another, to be stored together or not at all."""

from collections.abc import Sequence

from domain.chance import Chance
from domain.events import Command, Event
from domain.log import Cause, Decision, Entry, numbered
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
        events = decide(self.table, seat, command, self.chance)
        self.record(Cause(command.as_json(), by, seat), events)

    def record(self, cause: Cause, events: Sequence[Event]) -> None:
        entries = numbered([Decision(cause, events)], self.table.version, self.now)
        self.table = replay(self.table, entries)
        self.entries += entries
