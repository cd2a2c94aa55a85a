"""A stream's name is `kind:id`. The names are stored, so they can't change."""

from collections.abc import Iterable


def kind_of(stream: str) -> str:
    return stream.partition(":")[0]


def id_of(stream: str) -> str:
    return stream.partition(":")[2]


def only(kind: str, streams: Iterable[str]) -> list[str]:
    return [stream for stream in streams if kind_of(stream) == kind]
