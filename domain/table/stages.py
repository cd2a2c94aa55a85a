"""Replay a game one command at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.log import Cause, Entry, by_command
from domain.table.state import Table, replay


class Stage(NamedTuple):
    """A stage is one stored command, with the table on either side of it."""

    before: Table | None  # It is None for the command that creates the game.
    cause: Cause
    entries: list[Entry]
    after: Table


def stages(table: Table | None, entries: Iterable[Entry]) -> Iterator[Stage]:
    for cause, group in by_command(entries):
        before, table = table, replay(table, group)
        yield Stage(before, cause, group, table)
