"""Events and commands, and the names under which they are stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, dataclass_transform

import msgspec

Json = dict[str, Any]


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened. A subclass is a frozen dataclass with a stored name and version."""

    stored_name: ClassVar[str]
    stored_version: ClassVar[int]

    def __init_subclass__(cls, name: str, version: int) -> None:
        if name in EVENTS:
            raise TypeError(f"two events are stored as {name!r}")
        cls.stored_name, cls.stored_version = name, version
        EVENTS[name] = dataclass(frozen=True)(cls)

    @classmethod
    def upcast(cls, version: int, data: Json) -> Json:
        """Bring `data` from `version` to the next. An event overrides this when it changes."""
        raise ValueError(f"{cls.stored_name} has no version {version}")


EVENTS: dict[str, type[Event]] = {}


def read_event(name: str, version: int, data: bytes) -> Event:
    """Decode a stored event of any age into today's shape."""
    return event_reader(name, version)(data)


def event_reader(name: str, version: int) -> Callable[[bytes], Event]:
    kind = EVENTS[name]
    if version == kind.stored_version:
        return msgspec.json.Decoder(kind).decode
    return partial(_upcast, kind, version)


def _upcast(kind: type[Event], version: int, data: bytes) -> Event:
    if version > kind.stored_version:
        raise ValueError(f"{kind.stored_name} version {version} was written by a newer Velodrome")
    fields = msgspec.json.decode(data)
    for old in range(version, kind.stored_version):
        fields = kind.upcast(old, fields)
    return msgspec.convert(fields, kind)


@dataclass_transform(frozen_default=True)
class Command:
    """Something asked for. The log keeps it beside the first event that it caused."""

    type: ClassVar[str]

    def __init_subclass__(cls, type: str) -> None:
        cls.type = type
        dataclass(frozen=True)(cls)

    def as_json(self) -> Json:
        fields = {name: value for name, value in vars(self).items() if value is not None}
        return {"type": self.type, **plain(fields)}


def plain(value: object) -> Any:
    """`value` as JSON would give it back: dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))
