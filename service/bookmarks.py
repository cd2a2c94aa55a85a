"""Where one page of a list ends and the next begins."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from service.stream_names import id_of


class Bookmark(NamedTuple):
    """A game's or a tournament's place on a list. It stays good after that has left the list."""

    rank: int
    id: str

    @classmethod
    def read(cls, cursor: str) -> "Bookmark | None":
        found = re.fullmatch(r"([0-9a-f]{1,12})\.([\w-]{1,64})", cursor, re.ASCII)
        return cls(int(found[1], 16), found[2]) if found else None

    @property
    def cursor(self) -> str:
        return f"{self.rank:x}.{self.id}"

    def on_list(self, stream_of: Callable[[str], str]) -> tuple[int, str]:
        return self.rank, stream_of(self.id)


def cut_page(found: Sequence[tuple[int, str]], limit: int) -> tuple[list[str], Bookmark | None]:
    """The first `limit` ids of these (rank, stream), and a bookmark if any are left over."""
    places = [Bookmark(rank, id_of(stream)) for rank, stream in found[:limit]]
    return [place.id for place in places], places[-1] if len(found) > limit else None
