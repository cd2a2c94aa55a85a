"""Who sends a command, and the key that makes it safe to send twice."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

from domain.messages import Refusal


class IdempotencyKey(NamedTuple):
    """Hashes of the client's key with its player, and of the request that came with it."""

    key: str
    request: str

    def __str__(self) -> str:
        return f"{self.key}.{self.request}"


@dataclass(frozen=True)
class Caller:
    id: str  # the player's
    idempotency: IdempotencyKey | None = None

    def new_id(self) -> str:
        """The id of a stream that this request creates. A repeat gets the same, and finds it."""
        return self.idempotency.key if self.idempotency else secrets.token_hex(8)


def key_reused() -> Refusal:
    return Refusal("idempotency_key_reused", "This Idempotency-Key came with another request.")
