"""Who is asking."""

import secrets
from typing import NamedTuple


class Receipt(NamedTuple):
    """Hashes of an idempotency key with its player, and of the request that came with it."""

    key: str
    request: str

    def __str__(self) -> str:
        return f"{self.key}.{self.request}"


class Caller(NamedTuple):
    player: str
    receipt: Receipt | None = None

    def new_id(self) -> str:
        """The id of a stream that this request creates. A repeat gets the same, and finds it."""
        return self.receipt.key if self.receipt else secrets.token_hex(8)
