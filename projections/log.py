"""A stream's entries as the API shows them."""

from domain.events import Json
from domain.log import Entry
from domain.table.events import GameCreated
from domain.timestamps import to_rfc3339


def entry_json(entry: Entry) -> Json:
    shown = {
        "version": entry.version,
        "type": entry.event.stored_name,
        "data_version": entry.event.stored_version,
        "at": to_rfc3339(entry.at),
        "data": vars(entry.event),
    }
    if cause := entry.cause:
        # Who imported a game is for nobody else to see.
        event = entry.event
        by = event.host if isinstance(event, GameCreated) and event.imported else cause.by
        shown["cause"] = {"command": cause.command, "by": by, "seat": cause.seat}
    return shown
