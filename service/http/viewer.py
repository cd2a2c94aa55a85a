"""Who is reading. Queries are given this, so that they need know nothing of the request."""

from typing import NamedTuple, NewType

from projections.language import localize

Origin = NewType("Origin", str)  # the scheme and host at which players reach the server


class Player(NamedTuple):
    id: str
    name: str


class Viewer(NamedTuple):
    id: str | None  # None if signed out
    language: str

    def localize(self, message: object) -> str:
        return localize(message, self.language)
