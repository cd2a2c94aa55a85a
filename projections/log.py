"""A stream's entries as the API shows them."""

from domain.events import Json
from domain.log import Entry
from domain.timestamps import written


def entry_json(entry: Entry) -> Json:
    shown = {
        "version": entry.version,
        "type": entry.event.stored_name,
        "data_version": entry.event.stored_version,
        "at": written(entry.at),
        "data": vars(entry.event),
    }
    if cause := entry.cause:
        shown["cause"] = {"command": cause.command, "by": cause.by, "seat": cause.seat}
    return shown
