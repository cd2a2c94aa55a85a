"""Show long lists a part at a time. The address says which part, and what is sought."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from flask import request

T = TypeVar("T")
_NO_ACCENTS = dict.fromkeys(range(0x300, 0x370))


class Part(NamedTuple, Generic[T]):
    items: Sequence[T]
    name: str  # This field of the address holds the part's number.
    number: int
    of: int


def part_of(items: Sequence[T], name: str, size: int) -> Part[T]:
    """Return the part that the address asks for, or the last one if the list has shrunk."""
    count = max(1, ceil(len(items) / size))
    number = min(max(request.args.get(name, 1, type=int), 1), count)
    return Part(items[(number - 1) * size : number * size], name, number, count)


def sought(items: Iterable[T], words_of: Callable[[T], str]) -> list[T]:
    """Return the items that hold the address's `find`, as find.js matches them on the page."""
    wanted = _folded(request.args.get("find", "").strip()[:100])
    return [each for each in items if not wanted or wanted in _folded(words_of(each))]


def _folded(text: str) -> str:
    return normalize("NFKD", text).translate(_NO_ACCENTS).lower()
