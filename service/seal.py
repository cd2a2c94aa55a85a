"""Values that only this server can make."""

import hmac
from base64 import b32encode


class Seal:
    def __init__(self, secret: bytes) -> None:
        self._keyed = hmac.new(secret, digestmod="sha256")  # keying costs more than a short hash

    def __call__(self, *parts: str, length: int = 16) -> str:
        """A keyed hash, five bits to a character. The first part says what it is for."""
        keyed = self._keyed.copy()
        keyed.update("\0".join(parts).encode())
        return b32encode(keyed.digest()[: (length * 5 + 7) // 8]).decode().lower()[:length]

    def matches(self, given: str | None, *parts: str) -> bool:
        return hmac.compare_digest((given or "").encode(), self(*parts).encode())
