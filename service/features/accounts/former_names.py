"""An account keeps its former names in one of its fields, so they are erased with it."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

MOST_FORMER_NAMES = 50


class FormerName(Struct, frozen=True):
    name: str
    since: int  # It is 0 for the account's first name.
    until: int
    by_moderator: bool = False  # A moderator took this name away.


def read(stored: str | None) -> list[FormerName]:
    """Return the names in the account's field, oldest first."""
    return msgspec.json.decode(stored or "[]", type=list[FormerName])


def with_another(stored: str | None, name: str, now: int, *, by_moderator: bool) -> str:
    """Return the account's field with a name added that ends now.

    A full list forgets the name that was held for the shortest time, since the least was done
    under it. The names that a moderator took away are forgotten last.
    """
    earlier = read(stored)
    since = earlier[-1].until if earlier else 0
    if len(earlier) >= MOST_FORMER_NAMES:
        earlier.remove(min(earlier, key=lambda each: (each.by_moderator, each.until - each.since)))
    ended = FormerName(name, since, max(since, now), by_moderator)
    return msgspec.json.encode([*earlier, ended]).decode()


class NameHistory(NamedTuple):
    created_at: int
    former: list[FormerName]
    name: str

    def until(self, moment: int) -> str | None:
        """Return the name that was held up to a moment, or None if it has been forgotten."""
        if not self.former or self.former[-1].until < moment:
            return self.name
        return next((each.name for each in self.former if each.since < moment <= each.until), None)


def taken_away(stored: str | None) -> list[str]:
    """Return the names that a moderator took away, and has not given back."""
    latest = {each.name: each.by_moderator for each in read(stored)}
    return [name for name, by_moderator in latest.items() if by_moderator]
