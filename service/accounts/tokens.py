"""A player's tokens. One with a name is for a program; one without is a sign-in."""

from typing import NamedTuple

import msgspec

from domain.events import Json
from domain.timestamps import to_rfc3339
from service.accounts.players import FIELD_PREFIX, account_of, token_field
from service.storage.data import Data


class Token(NamedTuple):
    id: str  # its hash, which lets nobody in
    name: str | None
    created_at: int

    def shown(self) -> Json:
        return {"id": self.id, "name": self.name, "created_at": to_rfc3339(self.created_at)}


def token_id(token: str) -> str:
    return token_field(token).removeprefix(FIELD_PREFIX)


class Tokens:
    def __init__(self, data: Data) -> None:
        self._data = data

    def of(self, player: str) -> list[Token]:
        """Oldest first."""
        found = (
            Token(field.removeprefix(FIELD_PREFIX), **msgspec.json.decode(about))
            for field, about in self._data.read(account_of(player)).items()
            if field.startswith(FIELD_PREFIX)
        )
        return sorted(found, key=lambda token: token.created_at)

    def named(self, player: str) -> list[Token]:
        return [token for token in self.of(player) if token.name]

    def other_sign_ins(self, player: str, current: str) -> list[str]:
        return [
            each.id for each in self.of(player) if not each.name and each.id != token_id(current)
        ]

    def revoke(self, player: str, *ids: str) -> None:
        self._data.drop(account_of(player), *(FIELD_PREFIX + each for each in ids))
