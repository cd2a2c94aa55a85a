"""A caller may send a command with a key, which makes it safe to send twice."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

from domain.messages import Refusal


class IdempotencyKey(NamedTuple):
    """This holds a hash of the client's key with its player, and a hash of the request."""

    key: str
    request: str

    def __str__(self) -> str:
        return f"{self.key}.{self.request}"


@dataclass(frozen=True)
class Caller:
    id: str  # This is the player's id.
    idempotency: IdempotencyKey | None = None

    def new_id(self) -> str:
        """Return an id for a stream that this request creates. A repeat gets the same id."""
        return self.idempotency.key if self.idempotency else secrets.token_hex(8)


def key_reused() -> Refusal:
    return Refusal("idempotency_key_reused", "This Idempotency-Key came with another request.")
