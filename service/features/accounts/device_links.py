"""A device link signs a player in on another device, without a password."""

import secrets
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from service.features.accounts.sign_ins import spent_link
from service.features.accounts.store import AccountStore, TokenStore, token_id
from service.http.viewer import Player
from service.runtime.clock import Now

LASTS = 5 * 60 * 1000


class _Link(Struct):
    digest: str
    until: int
    made_by: str  # The link has the scopes of the token with this id, and ends with it.


@dataclass(frozen=True)
class DeviceLinks:
    _store: AccountStore
    _tokens: TokenStore
    _now: Now

    def make(self, player: str, token: str) -> tuple[str, int]:
        """Return a new link's key, and when it ends. It replaces the player's last link."""
        key, until = f"{player}.{secrets.token_urlsafe(16)}", self._now() + LASTS
        link = msgspec.json.encode(_Link(token_id(key), until, token_id(token)))
        self._store.change(player, link=link.decode())
        return key, until

    def owner(self, key: str) -> Player:
        """Return the player whom a link signs in, without using it up."""
        return self._open(key)[0]

    def use(self, key: str) -> tuple[Player, str]:
        player, stored = self._open(key)
        if not self._store.swap(player.id, "link", stored, ""):
            raise spent_link()
        token = self._tokens.issue(player.id, scopes=player.scopes)
        self._tokens.end_oldest_sign_ins(player.id, token)
        return player, token

    def _open(self, key: str) -> tuple[Player, str]:
        account = self._store.find(player := key.partition(".")[0])
        if account.name and account.link:
            link = msgspec.json.decode(account.link, type=_Link)
            good = link.digest == token_id(key) and self._now() < link.until
            for maker in self._tokens.of(player):
                if good and maker.id == link.made_by:
                    return Player(player, account.name, maker.scopes), account.link
        raise spent_link()
