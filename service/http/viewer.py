"""Who is reading. Queries are given this, so that they need know nothing of the request."""

from dataclasses import dataclass
from typing import NamedTuple, NewType

from projections.language import localize
from service.eventstore.idempotency import Caller

Origin = NewType("Origin", str)  # the scheme and host at which players reach the server


class Player(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class Viewer:
    id: str | None  # None if signed out
    language: str

    def localize(self, message: object) -> str:
        return localize(message, self.language)


@dataclass(frozen=True)
class Me(Caller, Viewer):
    """A signed-in player's request. It is the commands' caller, and the queries' viewer."""

    id: str
    name: str = ""
