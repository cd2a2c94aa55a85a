"""A cursor says where one page of a list ends and the next begins."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from service.eventstore.streams import id_of

T = TypeVar("T")
MOST_SIFTED = 500  # No more than this many are read for one page of a list that is filtered.


class Cursor(NamedTuple):
    """A cursor names a stream's place on a list. It stays good after the stream has left it."""

    rank: int
    id: str

    @classmethod
    def parse(cls, text: str) -> "Cursor | None":
        found = re.fullmatch(r"([0-9a-f]{1,12})\.([\w-]{1,64})", text, re.ASCII)
        return cls(int(found[1], 16), found[2]) if found else None

    def __str__(self) -> str:
        return f"{self.rank:x}.{self.id}"


def cut_page(found: Sequence[tuple[int, str]], limit: int) -> tuple[list[str], str | None]:
    """Return the first `limit` ids of these (rank, stream), and a cursor if any are left over."""
    page = [Cursor(rank, id_of(stream)) for rank, stream in found[:limit]]
    more = len(found) > limit
    return [each.id for each in page], str(page[-1]) if more else None


def sift_page(
    found: Sequence[tuple[int, str]], limit: int, read: Callable[[list[str]], Mapping[str, T]]
) -> tuple[dict[str, T], str | None]:
    """Cut a page as `cut_page` does, of only the ids that `read` returns. It may come out short."""
    places = [Cursor(rank, id_of(stream)) for rank, stream in found[:MOST_SIFTED]]
    page: dict[Cursor, T] = {}
    for start in range(0, len(places), limit + 1):
        batch = places[start : start + limit + 1]
        kept = read([place.id for place in batch])
        page |= {place: kept[place.id] for place in batch if place.id in kept}
        if len(page) > limit:
            shown = list(page)[:limit]
            return {place.id: page[place] for place in shown}, str(shown[-1])
    more = str(places[-1]) if len(found) > MOST_SIFTED else None
    return {place.id: value for place, value in page.items()}, more
