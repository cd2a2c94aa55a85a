"""Show a stream's entries in the API's form."""

from typing import Annotated

from msgspec import UNSET, UnsetType

from domain.events import Json
from domain.log import Entry
from domain.table.events import GameCreated
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about


class CauseView(View, frozen=True):
    command: Json
    by: str | None
    seat: int | None


class EventView(View, frozen=True):
    version: int
    type: str
    data_version: int
    at: Timestamp
    data: Json
    cause: Annotated[CauseView | UnsetType, about("On a command's first event.")] = UNSET


def event_view(entry: Entry) -> EventView:
    event, cause = entry.event, entry.cause
    # Nobody else may see who imported a game.
    by = event.host if isinstance(event, GameCreated) and event.imported else cause and cause.by
    shown = CauseView(cause.command, by or None, cause.seat) if cause else UNSET
    at = to_rfc3339(entry.at)
    return EventView(entry.version, event.stored_name, event.stored_version, at, vars(event), shown)
