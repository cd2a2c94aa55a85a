"""Who is asking."""

import secrets
from typing import NamedTuple

from service.repository import Receipt


class Caller(NamedTuple):
    player: str
    receipt: Receipt | None = None

    def new_id(self) -> str:
        """The id of a stream that this request creates. A repeat gets the same, and finds it."""
        return self.receipt.key if self.receipt else secrets.token_hex(8)
