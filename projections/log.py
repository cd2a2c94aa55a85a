"""Show a game's entries in the API's form, as far as a reader may see them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from domain.events import Json
from domain.log import Entry
from domain.play.sight import HIDDEN, Hidden, Sight
from domain.table.events import GameCreated
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about


class CauseView(View, frozen=True):
    command: Json
    by: str | None
    seat: int | None
    standing_order: Annotated[bool | UnsetType, about("The player had left it to be played.")] = (
        UNSET
    )


class EventView(View, frozen=True):
    version: int
    type: str
    data_version: int
    at: Timestamp
    data: Json
    cause: Annotated[
        CauseView | UnsetType, about("On a command's first event, unless it is secret.")
    ] = UNSET


class HiddenEventView(View, frozen=True):
    version: int
    type: Literal["hidden"]


AnyEventView = EventView | HiddenEventView


def event_views(entries: Iterable[Entry], sight: Sight) -> list[AnyEventView]:
    return [*map(_event_view, sight.shown(entries))]


def _event_view(entry: Entry) -> AnyEventView:
    event, cause = entry.event, entry.cause
    if isinstance(event, Hidden):
        return HiddenEventView(entry.version, "hidden")
    if cause and cause.command.get("type") == HIDDEN:
        cause = None
    # Nobody else may see who imported a game.
    by = event.host if isinstance(event, GameCreated) and event.imported else cause and cause.by
    shown: CauseView | UnsetType = UNSET
    if cause:
        shown = CauseView(cause.command, by or None, cause.seat, cause.standing_order or UNSET)
    at = to_rfc3339(entry.at)
    return EventView(entry.version, event.stored_name, event.stored_version, at, vars(event), shown)
