"""A stream as the rules see it: numbered events, grouped by the command that caused them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from domain.events import Event, Json


class Cause(Struct, frozen=True, omit_defaults=True):
    """Who asked for what."""

    command: Json
    by: str | None = None  # a player's id; none where the server or a bot acted
    seat: int | None = None
    receipt: str | None = None  # lets a repeated request find its first answer


class Entry(Struct, frozen=True):
    version: int
    at: int  # milliseconds since 1970
    event: Event
    cause: Cause | None = None  # set on the first event of each command


class Decision(Struct, frozen=True):
    """An accepted command and its events, not yet stored."""

    cause: Cause
    events: Sequence[Event]


def numbered(decisions: Iterable[Decision], after: int, at: int) -> list[Entry]:
    entries: list[Entry] = []
    for decision in decisions:
        for step, event in enumerate(decision.events):
            cause = None if step else decision.cause
            entries.append(Entry(after + len(entries) + 1, at, event, cause))
    return entries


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
