"""Where one page of a list ends and the next begins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from service.eventstore.streams import id_of


class Cursor(NamedTuple):
    """A game's or a tournament's place on a list. It stays good after that has left the list."""

    rank: int
    id: str

    @classmethod
    def parse(cls, text: str) -> "Cursor | None":
        found = re.fullmatch(r"([0-9a-f]{1,12})\.([\w-]{1,64})", text, re.ASCII)
        return cls(int(found[1], 16), found[2]) if found else None


def cut_page(found: Sequence[tuple[int, str]], limit: int) -> tuple[list[str], str | None]:
    """The first `limit` ids of these (rank, stream), and a cursor's text if any are left over."""
    page = [Cursor(rank, id_of(stream)) for rank, stream in found[:limit]]
    more = len(found) > limit
    return [each.id for each in page], f"{page[-1].rank:x}.{page[-1].id}" if more else None
