"""Long lists, shown a part at a time. The address says which part, and what is sought."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from flask import request

T = TypeVar("T")
_NO_ACCENTS = dict.fromkeys(range(0x300, 0x370))


class Part(NamedTuple, Generic[T]):
    items: Sequence[T]
    name: str  # in the address
    number: int
    of: int


def part_of(items: Sequence[T], name: str, size: int) -> Part[T]:
    """A number past the end gives the last part, since a list may shrink under its reader."""
    count = max(1, ceil(len(items) / size))
    number = min(max(request.args.get(name, 1, type=int), 1), count)
    return Part(items[(number - 1) * size : number * size], name, number, count)


def sought(items: Iterable[T], words_of: Callable[[T], str]) -> list[T]:
    """Those that hold the address's `find`, as find.js matches what is on the page."""
    wanted = _folded(request.args.get("find", "").strip()[:100])
    return [each for each in items if not wanted or wanted in _folded(words_of(each))]


def _folded(text: str) -> str:
    return normalize("NFKD", text).translate(_NO_ACCENTS).lower()
