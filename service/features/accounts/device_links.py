"""Carrying on on another device, by a link that signs it in."""

import secrets
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from service.features.accounts.sign_ins import spent_link
from service.features.accounts.store import TokenStore, account_of, token_id
from service.http.viewer import Player
from service.runtime.clock import Now
from service.storage.hashes import Hashes

LASTS = 5 * 60 * 1000
_FIELD = "link"  # of the account, so a new link ends the one before


class _Link(Struct):
    digest: str
    until: int
    made_by: str  # a token's id. The link has its scopes, and ends with it


@dataclass(frozen=True)
class DeviceLinks:
    _hashes: Hashes
    _tokens: TokenStore
    _now: Now

    def make(self, player: str, token: str) -> tuple[str, int]:
        """The link's key, and when it ends."""
        key, until = f"{player}.{secrets.token_urlsafe(16)}", self._now() + LASTS
        link = _Link(token_id(key), until, token_id(token))
        self._hashes.update(account_of(player), {_FIELD: msgspec.json.encode(link).decode()})
        return key, until

    def owner(self, key: str) -> Player:
        """Asking doesn't use it up."""
        return self._open(key)[0]

    def use(self, key: str) -> tuple[Player, str]:
        player, stored = self._open(key)
        if not self._hashes.swap(account_of(player.id), _FIELD, stored, ""):
            raise spent_link()
        token = self._tokens.issue(player.id, scopes=player.scopes)
        self._tokens.end_oldest_sign_ins(player.id, token)
        return player, token

    def _open(self, key: str) -> tuple[Player, str]:
        player = key.partition(".")[0]
        name, stored = self._hashes.get(account_of(player), "name", _FIELD)
        if name and stored:
            link = msgspec.json.decode(stored, type=_Link)
            for maker in self._tokens.of(player):
                if (link.digest, link.made_by) == (
                    token_id(key),
                    maker.id,
                ) and self._now() < link.until:
                    return Player(player, name, maker.scopes), stored
        raise spent_link()
