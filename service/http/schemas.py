"""Parts of requests that several features share."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from marshmallow import Schema, ValidationError, fields

from domain.messages import msg
from domain.schemas import Between, mistake, text
from service.eventstore.cursors import Cursor

LAST_VERSION = 2**31


def number(least: int = 0, most: int = LAST_VERSION, **options: Any) -> fields.Integer:
    """A number in a query string."""
    return fields.Integer(validate=Between(least, most), **options)


class InviteSchema(Schema):
    invite = text(load_default=None, shortest=0)


class VersionQuerySchema(InviteSchema):
    version = number(load_default=None)


class EventsQuerySchema(InviteSchema):
    after = number(load_default=0)
    limit = number(1, load_default=1000, metadata={"description": "A page holds 1000 at most."})


class StreamQuerySchema(EventsQuerySchema):
    extras = fields.Boolean(
        load_default=False,
        metadata={"description": "Also send named events, and `heartbeat` in place of comments."},
    )


class CursorField(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if cursor := Cursor.parse(value):
            return cursor
        raise ValidationError("Give the `next` of an earlier page.")


class PageQuerySchema(Schema):
    limit = number(1, 100, load_default=20)
    cursor = CursorField(load_default=None, metadata={"description": "The last page's `next`."})


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def known_zone(name: str) -> None:
    if name not in time_zones():
        raise mistake(msg("Give a time zone’s name, such as Asia/Tokyo."))
