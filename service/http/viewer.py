"""Queries are told who is reading, so that they need know nothing of the request."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, NewType

from projections.language import localize
from service.eventstore.idempotency import Caller
from service.http.scopes import SCOPES, Scope

Origin = NewType("Origin", str)  # Players reach the server at this scheme and host.


class Player(NamedTuple):
    id: str
    name: str
    scopes: tuple[Scope, ...] = SCOPES  # These are the scopes of the token that they came with.
    moderator: bool = False
    renamed: bool = False  # A moderator changed their name, and they have yet to acknowledge it.


@dataclass(frozen=True)
class Viewer:
    id: str | None  # It is None if they are signed out.
    language: str
    scopes: tuple[Scope, ...] = field(default=SCOPES, kw_only=True)

    def acts_as_one_of(self, admins: Collection[str]) -> bool:
        return self.id in admins and "organise" in self.scopes

    def localize(self, message: object) -> str:
        return localize(message, self.language)


@dataclass(frozen=True)
class Me(Caller, Viewer):
    """A signed-in player is both the caller of commands and the viewer of queries."""

    id: str
    name: str = ""
