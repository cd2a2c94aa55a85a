"""Scopes say what a token may be used for. A sign-in has every scope."""

from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from domain.messages import Refusal

Scope = Literal["read", "play", "organise", "account"]
SCOPES: tuple[Scope, ...] = get_args(Scope)


class Needs(NamedTuple):
    """A group of routes needs any one of these scopes to read, and any one of those to change."""

    to_read: tuple[Scope, ...]
    to_change: tuple[Scope, ...]


ANY = Needs(SCOPES, SCOPES)
PLAY = Needs(("read", "play"), ("play",))
ORGANISE = Needs(("read", "play", "organise"), ("organise",))
ACCOUNT = Needs(("account",), ("account",))


def require_any(held: Collection[Scope], *wanted: Scope) -> None:
    if not any(each in held for each in wanted):
        raise Refusal(
            "insufficient_scope", "This needs a token with one of: {scopes}.", scopes=list(wanted)
        )


def require_all(held: Collection[Scope], *wanted: Scope) -> None:
    for each in wanted:
        require_any(held, each)
