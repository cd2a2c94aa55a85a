"""Long lists of games, a page at a time."""

from typing import Any

from marshmallow import Schema, ValidationError, fields

from domain.events import Json
from service.api.game_shapes import GameListShape, number
from service.bookmarks import Bookmark
from service.reading import Page
from service.showing import shown_games


class Cursor(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if bookmark := Bookmark.read(value):
            return bookmark
        raise ValidationError("Give the `next` of an earlier page.")


class PageQueryShape(Schema):
    limit = number(1, 100, load_default=20)
    cursor = Cursor(load_default=None, metadata={"description": "The last page's `next`."})


class GamePageShape(GameListShape):
    next = fields.String(
        required=True,
        allow_none=True,
        metadata={"description": "Null on the last page only: an earlier one may be short."},
    )


def shown_page(page: Page) -> Json:
    return {"games": shown_games(page.boards), "next": page.next.cursor if page.next else None}
