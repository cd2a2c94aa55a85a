"""Schemas and labels for a package's commands, made from their fields."""

from typing import Any, get_args, get_origin, get_type_hints

from marshmallow import fields

from domain.events import Command
from domain.messages import Message, msg
from domain.schemas import CommandSchema, Flag, many, text, type_of, whole

LONGEST_LIST = 500
_FIELDS: dict[object, Any] = {int: whole, str: text, bool: Flag}


def schema_of(game: str, command: type[Command]) -> CommandSchema:
    hints = get_type_hints(command)
    members = {name: _field(kind) for name, kind in hints.items() if name != "type"}
    members |= {"type": type_of(command)}
    name = f"{game.title()}{command.__name__}Schema"  # it is listed in the API's document
    schema: CommandSchema = type(name, (CommandSchema,), {"makes": command, **members})()
    return schema


def plain_label(command: Command) -> Message:
    name = msg(command.type.replace("_", " ").capitalize())
    values = list(vars(command).values())
    return msg("{move}: {values}", move=name, values=values) if values else name


def _field(kind: object) -> fields.Field[Any]:
    if get_origin(kind) is tuple:
        return many(_field(get_args(kind)[0]), LONGEST_LIST, required=True)
    if kind not in _FIELDS:
        raise TypeError(f"a command's field is an int, a str, a bool or a tuple, not {kind}")
    field: fields.Field[Any] = _FIELDS[kind](required=True)
    return field
