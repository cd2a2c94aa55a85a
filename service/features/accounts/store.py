"""Where accounts are kept. An account is one hash, with a field for each of its tokens."""

import secrets
from hashlib import sha256
from typing import NamedTuple

import msgspec

from service.runtime.clock import Now
from service.storage.hashes import Hashes

NAMES = "names"  # from each way that a name looks, to its player
ERASED = "erased"  # the ids of erased accounts, so that an old record can't bring a name back
TOKEN_PREFIX = "token:"  # noqa: S105
BANNED = "banned"


def account_of(player: str) -> str:
    return f"player:{player}"


def guests_of(player: str) -> str:
    return f"guests:{player}"


def token_id(token: str) -> str:
    """Only this hash is stored. A token is long and random, so a fast hash is enough."""
    return sha256(token.encode()).hexdigest()[:32]


class Token(NamedTuple):
    """One with a name is for a program. One without is a sign-in."""

    id: str
    name: str | None
    created_at: int


class TokenStore:
    def __init__(self, hashes: Hashes, now: Now) -> None:
        self._hashes, self._now = hashes, now

    def issue(self, player: str, name: str | None = None) -> str:
        """A token starts with the player's id, which finds the account."""
        token = f"{player}.{secrets.token_urlsafe(24)}"
        about = msgspec.json.encode({"name": name, "created_at": self._now()}).decode()
        self._hashes.update(account_of(player), {TOKEN_PREFIX + token_id(token): about})
        return token

    def of(self, player: str) -> list[Token]:
        """Oldest first."""
        found = (
            Token(field.removeprefix(TOKEN_PREFIX), **msgspec.json.decode(about))
            for field, about in self._hashes.read(account_of(player)).items()
            if field.startswith(TOKEN_PREFIX)
        )
        return sorted(found, key=lambda token: token.created_at)

    def named(self, player: str) -> list[Token]:
        return [token for token in self.of(player) if token.name]

    def other_sign_ins(self, player: str, current: str) -> list[str]:
        sign_ins = (each.id for each in self.of(player) if not each.name)
        return [each for each in sign_ins if each != token_id(current)]

    def revoke(self, player: str, *ids: str) -> None:
        self._hashes.drop(account_of(player), *(TOKEN_PREFIX + each for each in ids))

    def revoke_all(self, player: str) -> None:
        self.revoke(player, *(token.id for token in self.of(player)))
