"""Looking up players."""

from collections.abc import Iterable, Mapping

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.names import ERASED
from projections.views import Timestamp, View, derive
from service.features.accounts import names
from service.features.accounts.store import (
    BANNED,
    NAMES,
    TOKEN_PREFIX,
    NameIndex,
    Token,
    account_of,
    token_id,
)
from service.http.viewer import Player, Viewer
from service.storage.hashes import Hashes

MOST_FOUND = 20


class PersonView(View, frozen=True):
    id: str
    name: str


class ProfileView(PersonView, frozen=True):
    created_at: Timestamp


class TokenView(View, frozen=True):
    id: str
    name: str | None
    created_at: Timestamp


def person(player: str, known: Mapping[str, str], viewer: Viewer) -> PersonView:
    return PersonView(player, known.get(player) or viewer.localize(ERASED))


def token_views(tokens: Iterable[Token]) -> list[TokenView]:
    return [derive(TokenView, each, created_at=to_rfc3339(each.created_at)) for each in tokens]


class PlayerQueries:
    def __init__(self, hashes: Hashes, index: NameIndex) -> None:
        self._hashes, self._index = hashes, index

    def holder_of(self, token: str) -> Player | None:
        player, field = token.partition(".")[0], TOKEN_PREFIX + token_id(token)
        name, known, banned = self._hashes.get(account_of(player), "name", field, BANNED)
        return Player(player, name) if name and known and not banned else None

    def has_account(self, player: str) -> bool:
        """Not once it is erased. Nor has a player in an imported game."""
        return all(self._hashes.get(account_of(player), "name", "created_at"))

    def profile(self, player: str) -> ProfileView:
        name, created_at = self._hashes.get(account_of(player), "name", "created_at")
        if not name or not created_at:
            raise not_found()
        return ProfileView(player, name, to_rfc3339(int(created_at)))

    def has_password(self, player: str) -> bool:
        return bool(self._hashes.get(account_of(player), "password")[0])

    def is_banned(self, player: str) -> bool:
        return bool(self._hashes.get(account_of(player), BANNED)[0])

    def find(self, name: str) -> Player | None:
        """Whoever has this name, in any case or width. A mere look-alike finds nobody."""
        holders = self.names(self._hashes.get(NAMES, *names.looks(name)))
        found = (Player(*holder) for holder in holders.items())
        return next((each for each in found if names.plain(each.name) == names.plain(name)), None)

    def search(self, start: str) -> list[PersonView]:
        """Those whose names begin so, in any case or width. An exact match is first."""
        start = names.plain(start)
        ids = self._index.starting(start, MOST_FOUND) if start else []
        known = self.names(ids)
        return [
            PersonView(each, known[each])
            for each in ids
            if names.plain(known.get(each, "")).startswith(start)
        ]

    def names(self, players: Iterable[str | None]) -> dict[str, str]:
        """Those who have erased their accounts are left out."""
        ids = [player for player in set(players) if player]
        found = self._hashes.gather([account_of(player) for player in ids], "name")
        return {player: name for player, name in zip(ids, found, strict=True) if name}
