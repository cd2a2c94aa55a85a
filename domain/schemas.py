"""The marshmallow pieces with which input from outside is checked."""

from collections.abc import Iterable
from typing import Any, ClassVar

import msgspec
from marshmallow import Schema, ValidationError, fields, post_load, validate

from domain.events import Command, Json
from domain.messages import Refusal, invalid


def whole(least: int | None = None, most: int | None = None, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def text(longest: int = 64, shortest: int = 1, **options: Any) -> fields.String:
    return fields.String(validate=validate.Length(shortest, longest), **options)


def one_of(choices: Iterable[str], **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **options)


def many(item: fields.Field[Any], most: int, least: int = 0, **options: Any) -> fields.List[Any]:
    return Many(item, validate=validate.Length(least, most), **options)


class Many(fields.List[Any]):
    """A list that is measured before its items are read, so a huge one is refused at once."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            for check in self.validators:
                check(value)
        return super()._deserialize(value, attr, data, **kwargs)


class Flag(fields.Boolean):
    """Only true or false: marshmallow's own field also takes 1 and "yes"."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class CommandSchema(Schema):
    """Loads into the command named by `makes`."""

    makes: ClassVar[type[Command]]

    @post_load
    def _make(self, data: Json, **_: object) -> Command:
        return msgspec.convert(data, self.makes)


def type_of(command: type[Command]) -> fields.String:
    return one_of([command.type], required=True)


def load(schema: Schema, data: object, field: str) -> Any:
    try:
        return schema.load(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise _first_fault(error.messages, field) from None


def _first_fault(messages: Any, field: str = "") -> Refusal:
    """Turn marshmallow's tree of messages into a refusal that names one field."""
    while not isinstance(messages, str):
        if isinstance(messages, dict):
            key, messages = next(iter(messages.items()))
            if key != "_schema":
                field = f"{field}.{str(key)[:64]}".lstrip(".")
        else:
            messages = messages[0]
    return invalid(field or "body", messages)
