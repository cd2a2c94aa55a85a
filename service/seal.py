"""Values that only this server can make."""

import hmac
from base64 import b32encode


class Seal:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def __call__(self, *parts: str, length: int = 16) -> str:
        """A keyed hash, five bits to a character. The first part says what it is for."""
        digest = hmac.digest(self._secret, "\0".join(parts).encode(), "sha256")
        return b32encode(digest[: length * 5 // 8 + 1]).decode().lower()[:length]

    def matches(self, given: str | None, *parts: str) -> bool:
        return hmac.compare_digest((given or "").encode(), self(*parts).encode())
