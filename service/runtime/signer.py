"""Make signatures that only this server can, for ids, invitations and links."""

import hmac
from base64 import b32encode
from collections.abc import Callable
from functools import cache


class Signer:
    def __init__(self, secret: Callable[[], bytes]) -> None:
        """The secret is read when it is first needed, since a store being restored has none."""
        self.secret = cache(secret)

    def sign(self, *parts: str, length: int = 16) -> str:
        """Return an HMAC, five bits to a character. The first part says what it is for."""
        digest = hmac.digest(self.secret(), "\0".join(parts).encode(), "sha256")
        return b32encode(digest[: (length * 5 + 7) // 8]).decode().lower()[:length]

    def matches(self, given: str | None, *parts: str) -> bool:
        return hmac.compare_digest((given or "").encode(), self.sign(*parts).encode())
