"""The query strings that the API and the pages share."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import request
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate, validates_schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import load, one_of, text
from service.bookmarks import Bookmark

LAST_VERSION = 2**31


def number(least: int = 0, most: int = LAST_VERSION, **options: Any) -> fields.Integer:
    """A number in a query string."""
    return fields.Integer(validate=validate.Range(least, most), **options)


def query_as(schema: type[Schema], given: Mapping[str, str] | None = None) -> Any:
    """A page's query string. Links gather stray arguments, so unknown ones are ignored."""
    return load(schema(unknown=EXCLUDE), request.args if given is None else given, "")


class InviteSchema(Schema):
    invite = text(load_default=None, shortest=0)


class VersionQuerySchema(InviteSchema):
    version = number(load_default=None)


class Cursor(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if bookmark := Bookmark.read(value):
            return bookmark
        raise ValidationError("Give the `next` of an earlier page.")


class PageQuerySchema(Schema):
    limit = number(1, 100, load_default=20)
    cursor = Cursor(load_default=None, metadata={"description": "The last page's `next`."})


MODES = {name: mode.title for game in GAMES.values() for name, mode in game.modes.items()}


class ArchiveQuerySchema(PageQuerySchema):
    player = text(load_default=None, metadata={"description": "A player's id."})
    game = one_of(GAMES, load_default=None)
    mode = one_of(MODES, load_default=None)
    first_day = fields.Date(
        data_key="from", load_default=None, metadata={"description": "The first day, in UTC."}
    )
    last_day = fields.Date(
        data_key="to", load_default=None, metadata={"description": "The last day, in UTC."}
    )

    @validates_schema
    def _in_order(self, data: Json, **_: object) -> None:
        if (data["first_day"] or date.min) > (data["last_day"] or date.max):
            raise ValidationError("The last day comes before the first.", "to")


class LeadersQuerySchema(Schema):
    limit = number(1, 100, load_default=50)
    cursor = number(0, 10**9, load_default=0, metadata={"description": "The last page's `next`."})
