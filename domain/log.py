"""The rules see a stream as numbered events, grouped by the command that caused them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from domain.events import Event, Json


class Cause(Struct, frozen=True, omit_defaults=True, rename={"idempotency_key": "receipt"}):
    command: Json
    by: str | None = None  # This is a player's id, or None where the server or a bot acted.
    seat: int | None = None
    idempotency_key: str | None = None  # It lets a repeated request find its first answer.
    standing_order: bool = False  # The player had left the command to be given for them.


class Entry(Struct, frozen=True):
    version: int
    at: int  # This is in milliseconds since 1970.
    event: Event
    cause: Cause | None = None  # Only the first event of each command has one.


def numbered(cause: Cause | None, events: Iterable[Event], after: int, at: int) -> list[Entry]:
    """Return one command's events as the entries that follow version `after`."""
    return [Entry(after + 1 + n, at, event, None if n else cause) for n, event in enumerate(events)]


def by_command(entries: Iterable[Entry]) -> Iterator[tuple[Cause, list[Entry]]]:
    """Group entries, the first of which begins a command."""
    cause, group = None, list[Entry]()
    for entry in entries:
        if entry.cause:
            if cause:
                yield cause, group
            cause, group = entry.cause, []
        group.append(entry)
    if cause:
        yield cause, group
