"""Events and commands are typed values, and are stored under fixed names."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, cast, dataclass_transform

import msgspec

Json = dict[str, Any]


@dataclass_transform(frozen_default=True)
class Event:
    """An event has happened. A subclass is a frozen dataclass with a stored name and version."""

    stored_name: ClassVar[str]
    stored_version: ClassVar[int]
    stored_game: ClassVar[str]  # It is empty unless this is a game's own event.

    def __init_subclass__(
        cls, name: str, version: int = 1, game: str = "", prefixed: bool = True, stored: bool = True
    ) -> None:
        # The server's own names have no dot, so a prefixed name can't collide with any other.
        if game and prefixed:
            name = f"{game}.{name}"
        elif not game and not cls.__module__.startswith("domain."):
            raise TypeError(f'{cls.__name__} must say whose it is: game="NAME"')
        if name in EVENTS:
            raise TypeError(f"two events are stored as {name!r}")
        cls.stored_name, cls.stored_version, cls.stored_game = name, version, game
        dataclass(frozen=True)(cls)
        if stored:
            EVENTS[name] = cls

    def seen_by(self) -> Container[int] | None:
        """Return the only seats that may see this while the game runs, or None for everybody."""
        return None

    @classmethod
    def upcast(cls, version: int, data: Json) -> Json:
        """Bring `data` from `version` to the next. An event overrides this when it changes."""
        raise ValueError(f"{cls.stored_name} has no version {version}")


EVENTS: dict[str, type[Event]] = {}


def read_event(name: str, version: int, data: bytes) -> Event:
    """Decode a stored event of any age into today's shape."""
    return event_reader(name, version)(data)


def event_reader(name: str, version: int) -> Callable[[bytes], Event]:
    game, dot, _ = name.partition(".")
    if dot and not any(known.stored_game == game for known in EVENTS.values()):
        return partial(_unread, name, version)
    kind = EVENTS[name]
    if version == kind.stored_version:
        return msgspec.json.Decoder(kind).decode
    return partial(_upcast, kind, version)


@dataclass
class _Unread:
    """This event's game has lost its package. No rule reads it, but it can be exported."""

    __slots__ = ("__dict__", "stored_name", "stored_version")  # Thus vars() has only its data.
    stored_name: str
    stored_version: int
    stored_game: ClassVar[str] = ""

    def seen_by(self) -> Container[int]:
        """Return nobody, since in a game with secrets it may be one."""
        return ()


def _unread(name: str, version: int, data: bytes) -> Event:
    event = _Unread(name, version)
    vars(event).update(msgspec.json.decode(data))
    return cast(Event, event)


def _upcast(kind: type[Event], version: int, data: bytes) -> Event:
    if version > kind.stored_version:
        raise ValueError(f"{kind.stored_name} version {version} was written by a newer Velodrome")
    fields = msgspec.json.decode(data)
    for old in range(version, kind.stored_version):
        fields = kind.upcast(old, fields)
    return msgspec.convert(fields, kind)


@dataclass_transform(frozen_default=True)
class Command:
    """A command asks for a change. The log keeps it beside the first event that it caused.

    The fields in `unlogged` are left out of the log, as personal text, secrets and bulk must be.
    """

    type: ClassVar[str]
    _unlogged: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, type: str, unlogged: tuple[str, ...] = ()) -> None:
        cls.type, cls._unlogged = type, unlogged
        dataclass(frozen=True)(cls)

    def as_json(self) -> Json:
        fields = {k: v for k, v in vars(self).items() if v is not None and k not in self._unlogged}
        return {"type": self.type, **plain(fields)}


def plain(value: object) -> Any:
    """Return `value` as JSON would give it back: as dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))
