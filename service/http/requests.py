"""A route's input is a typed class, as `domain/declarations.py` describes. Some are shared."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, TypeAlias, TypeVar, dataclass_transform
from zoneinfo import available_timezones

from marshmallow import ValidationError, fields
from msgspec import UnsetType

from domain.catalogue import GAMES, OTHER
from domain.messages import msg
from domain.schemas import Between, Length, OneOf, mistake
from projections.names import BOT_LEVELS
from projections.views import about
from service.eventstore.cursors import Cursor

T = TypeVar("T")
Maybe: TypeAlias = T | UnsetType  # A field left out of a PATCH stays UNSET, which is not null.
LAST_VERSION = 2**31


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Input:
    """A subclass is a frozen dataclass. Its `__post_init__` may check one field against another."""

    ignores_unknown_fields: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Request(Input):
    """A parameter of this type is read from the request's JSON body."""


class Query(Input):
    """A parameter of this type is read from the address, where unknown fields are ignored."""


class _CursorField(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if cursor := Cursor.parse(value):
            return cursor
        raise ValidationError("Give the `next` of an earlier page.")


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _known_zone(name: str) -> str:
    if name not in time_zones():
        raise mistake(msg("Give a time zone’s name, such as Asia/Tokyo."))
    return name


Name = Annotated[str, Length(1, 200)]  # It is as typed, and is measured again once it is tidied.
Code = Annotated[str | None, Length(0, 64)]
Version = Annotated[int, Between(0, LAST_VERSION)]
Positive = Annotated[int, Between(1, LAST_VERSION)]
Revision = Annotated[int | None, Between(1)]
GameName = Annotated[str, OneOf(GAMES)]
EventGame = Annotated[str, OneOf([*GAMES, OTHER]), about("`other` is a game with no rules here.")]
BotLevel = Annotated[str, OneOf(BOT_LEVELS)]
TimeZone = Annotated[str, Length(), _known_zone]
NextPage = Annotated[Cursor | None, _CursorField, about("The last page's `next`.")]


class InviteRequest(Request):
    invite: Code = None


class InviteQuery(Query):
    invite: Code = None


class CodeQuery(InviteQuery):
    code: str | None = None


class StreamQuery(InviteQuery):
    after: Version = 0
    extras: Annotated[bool, about("Also send named events, and `heartbeat` for comments.")] = False


class PageQuery(Query):
    limit: Annotated[int, Between(1, 100)] = 20
    cursor: NextPage = None
