"""A request or a command is declared once, as a typed class. Its schema is made from that.

A field's type chooses its marshmallow field. It is required unless it has a default, and may be
null if its type allows None. `Annotated` adds any of these:

| Annotation | Effect |
|---|---|
| A validator, such as `Between(1, 12)` | It is checked. Text and tuples have a default `Length` |
| A function | It is given the checked value, and returns the one to keep or refuses it |
| `about(...)`, `described_by(...)` | They go into the API's document |
| A marshmallow field class | It replaces the usual one |
| A dict | It holds more arguments for the field, such as `data_key` |
"""

from datetime import date, datetime
from functools import cache
from inspect import signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from marshmallow import EXCLUDE, RAISE, Schema, fields, post_load
from marshmallow.validate import Validator
from msgspec import Meta, UnsetType

from domain.events import Command, Json
from domain.schemas import Flag, Length, Many, Number, OneOf, one_of

_FIELDS: dict[object, Any] = {
    str: fields.String,
    int: fields.Integer,
    float: Number,
    bool: Flag,
    date: fields.Date,
    datetime: fields.AwareDateTime,
    tuple: Many,
    dict: fields.Dict,
}
_USUAL_LENGTHS = {fields.String: Length(1, 64), Many: Length(0, 500)}


@cache
def schema_of(declared: type, *, in_address: bool = False, prefix: str = "") -> Schema:
    """Return the schema that loads a class. In an address, numbers and flags are given as text."""
    hints, members = get_type_hints(declared, include_extras=True), dict[str, Any]()
    for name, parameter in signature(declared).parameters.items():
        options: Json = {"required": parameter.default is parameter.empty}
        if isinstance(parameter.default, str | int):
            options["load_default"] = parameter.default
        members[name] = _field(hints[name], in_address, options)
    names = [*members]
    if issubclass(declared, Command):
        members["type"] = one_of([declared.type], required=True)

    def make(_: Schema, data: Json, **__: object) -> object:
        return declared(**{name: data[name] for name in names if name in data})

    lenient = in_address or getattr(declared, "ignores_unknown_fields", False)
    members["Meta"] = type("Meta", (), {"unknown": EXCLUDE if lenient else RAISE})
    members["_make"] = post_load(make)
    schema: Schema = type(prefix + declared.__name__, (Schema,), members)()
    return schema


def command_schemas(*commands: Any, prefix: str = "") -> dict[str, Schema]:
    """Return each command's schema by its type. The API's document puts `prefix` before a name."""
    return {command.type: schema_of(command, prefix=prefix) for command in commands}


def _field(hint: Any, in_address: bool, options: Json) -> fields.Field[Any]:
    kind, notes, nullable = _unwrapped(hint)
    origin, parts = get_origin(kind) or kind, get_args(kind)
    make = fields.String if origin is Literal else _FIELDS.get(origin, fields.Nested)
    checks: list[Validator] = [OneOf(parts)] if origin is Literal else []
    steps: list[Any] = [tuple] if origin is tuple else []
    described: Json = {}
    for note in notes:
        if isinstance(note, Validator):
            checks.append(note)
        elif isinstance(note, Meta):
            described |= note.extra_json_schema or {"description": note.description}
        elif isinstance(note, dict):
            options |= note
        elif isinstance(note, type):
            make = note
        else:
            steps.append(note)
    if not checks and make in _USUAL_LENGTHS:
        checks.append(_USUAL_LENGTHS[make])
    if make is fields.Nested:
        if not hasattr(kind, "__annotations__"):
            raise TypeError(f"a field is an int, a str, a bool or a tuple, not {kind}")
        options["nested"] = type(schema_of(kind))
    elif make is Many:
        options["cls_or_instance"] = _field(parts[0], in_address, {})
    elif make is fields.Dict and parts[1] is not Any:
        options["keys"], options["values"] = (_field(part, in_address, {}) for part in parts)
    elif make is fields.Integer:
        options["strict"] = not in_address
    elif make is Flag and in_address:
        make = fields.Boolean
    options.setdefault("allow_none", nullable)
    field: fields.Field[Any] = make(validate=checks, post_load=steps, metadata=described, **options)
    return field


def _unwrapped(hint: Any) -> tuple[Any, list[Any], bool]:
    """Return a type's core, its annotations, and whether it allows None."""
    if get_origin(hint) is Annotated:
        kind, notes, nullable = _unwrapped(hint.__origin__)
        return kind, [*notes, *hint.__metadata__], nullable
    if get_origin(hint) in (Union, UnionType):
        [core] = (each for each in get_args(hint) if each not in (NoneType, UnsetType))
        kind, notes, nullable = _unwrapped(core)
        return kind, notes, nullable or NoneType in get_args(hint)
    return hint, [], False
