"""Looking up players."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.names import ERASED, Directory
from projections.views import Timestamp, View, about, derive
from service.features.accounts import former_names, names, store
from service.features.accounts.former_names import FORMER_NAMES
from service.features.accounts.store import (
    BANNED,
    BOTS,
    IMPOSED_NAME,
    IS_BOT,
    MODERATOR,
    NAMES,
    NAMES_REVISION,
    TOKEN_PREFIX,
    NameIndex,
    Token,
    TokenFacts,
    account_of,
    lost_name,
    token_id,
)
from service.http.scopes import Scope
from service.http.viewer import Player, Viewer
from service.storage.hashes import SERVER, Hashes

MOST_FOUND = 20
MOST_NAMESAKES = 5  # Each of them costs a sign-in one more check of the password.
IsBot = Annotated[bool, about("The account is played by a program.")]
_read_token = msgspec.json.Decoder(TokenFacts).decode


class PersonView(View, frozen=True, omit_defaults=True):
    id: str
    name: str
    is_bot: IsBot = False


class AccountFacts(View, frozen=True):
    id: str
    name: str
    is_bot: IsBot


class ProfileView(AccountFacts, frozen=True):
    created_at: Timestamp


class TokenView(View, frozen=True):
    id: str
    name: str | None
    scopes: tuple[Scope, ...]
    created_at: Timestamp


class FormerNameView(View, frozen=True):
    name: str
    until: Timestamp
    by_moderator: bool


def person(player: str, known: Directory, viewer: Viewer) -> PersonView:
    return PersonView(player, known.get(player) or viewer.localize(ERASED), player in known.bots)


def people(players: Iterable[str], known: Directory) -> list[PersonView]:
    """Those of them who still have accounts."""
    return [PersonView(each, known[each], each in known.bots) for each in players if each in known]


def token_views(tokens: Iterable[Token]) -> list[TokenView]:
    return [derive(TokenView, each, created_at=to_rfc3339(each.created_at)) for each in tokens]


class PlayerQueries:
    def __init__(self, hashes: Hashes, index: NameIndex) -> None:
        self._hashes, self._index = hashes, index

    def holder_of(self, token: str) -> Player | None:
        player, field = token.partition(".")[0], TOKEN_PREFIX + token_id(token)
        name, known, banned, moderator, imposed = self._hashes.get(
            account_of(player), "name", field, BANNED, MODERATOR, IMPOSED_NAME
        )
        if not name or not known or banned:
            return None
        return Player(player, name, _read_token(known).scopes, bool(moderator), imposed == name)

    def has_account(self, player: str) -> bool:
        """Not once it is erased. Nor has a player in an imported game."""
        return all(self._hashes.get(account_of(player), "name", "created_at"))

    def is_erased(self, player: str) -> bool:
        return bool(self._hashes.get(store.ERASED, player)[0])

    def can_play(self, player: str) -> bool:
        return self.has_account(player) and not self.is_banned(player)

    def person(self, player: str, viewer: Viewer) -> PersonView:
        return person(player, self.names([player]), viewer)

    def profile(self, player: str) -> ProfileView:
        name, is_bot, created_at = self._hashes.get(
            account_of(player), "name", IS_BOT, "created_at"
        )
        if not name or not created_at:
            raise not_found()
        return ProfileView(player, name, bool(is_bot), to_rfc3339(int(created_at)))

    def bots(self) -> list[str]:
        """Erased ones too, since they stay on the leaderboards."""
        return list(self._hashes.read(BOTS))

    def has_password(self, player: str) -> bool:
        return bool(self._hashes.get(account_of(player), "password")[0])

    def is_banned(self, player: str) -> bool:
        return bool(self._hashes.get(account_of(player), BANNED)[0])

    def is_moderator(self, player: str) -> bool:
        return bool(self._hashes.get(account_of(player), MODERATOR)[0])

    def was_renamed(self, player: str) -> bool:
        """Return whether a moderator has renamed a player who has yet to acknowledge it."""
        name, imposed = self._hashes.get(account_of(player), "name", IMPOSED_NAME)
        return bool(name) and imposed == name

    def banned(self) -> set[str]:
        """Return the ids of all banned players."""
        return self._with(BANNED)

    def moderators(self) -> set[str]:
        """Return the ids of all moderators, less any who are banned."""
        return {each for each in self._with(MODERATOR) if not self.is_banned(each)}

    def former_names(self, player: str) -> list[FormerNameView]:
        """Return a player's former names, oldest first. Only that player may be shown them."""
        found = former_names.read(self._hashes.get(account_of(player), FORMER_NAMES)[0])
        return [derive(FormerNameView, each, until=to_rfc3339(each.until)) for each in found]

    def find(self, name: str) -> Player | None:
        """Whoever has this name, in any case or width. A mere look-alike finds nobody."""
        holders = self.names(self._hashes.get(NAMES, *names.looks(name)))
        found = (Player(player, called) for player, called in holders.items())
        return next((each for each in found if names.plain(each.name) == names.plain(name)), None)

    def signing_in_as(self, name: str) -> list[Player]:
        """Return whoever has this name, and then the latest from whom a moderator took it.

        Those may not know their new names, so the old one still leads to their accounts.
        """
        ids = self._index.flagged(lost_name(name))
        rows = self._hashes.rows([*map(account_of, ids)], "name", FORMER_NAMES, BANNED)
        lost_at = {
            Player(player, called): each.until
            for player, (called, former, banned) in zip(ids, rows, strict=True)
            for each in former_names.read(former)
            if called and not banned and each.by_moderator
            if names.plain(each.name) == names.plain(name) != names.plain(called)
        }
        latest = sorted(lost_at, key=lost_at.__getitem__, reverse=True)[:MOST_NAMESAKES]
        return [holder, *latest] if (holder := self.find(name)) else latest

    def search(self, start: str) -> list[PersonView]:
        """Those whose names begin so, in any case or width. An exact match is first."""
        start = names.plain(start)
        ids = self._index.starting(start, MOST_FOUND) if start else []
        found = people(ids, self.names(ids))
        return [each for each in found if names.plain(each.name).startswith(start)]

    def names_revision(self) -> str | None:
        return self._hashes.get(SERVER, NAMES_REVISION)[0]

    def names(self, players: Iterable[str | None]) -> Directory:
        """Those who have erased their accounts are left out."""
        ids = [player for player in set(players) if player]
        rows = self._hashes.rows([account_of(player) for player in ids], "name", IS_BOT)
        found = dict(zip(ids, rows, strict=True)).items()
        return Directory(
            {player: name for player, (name, _) in found if name},
            {player for player, (_, is_bot) in found if is_bot},
        )

    def _with(self, flag: str) -> set[str]:
        listed = self._index.flagged(flag)
        held = self._hashes.gather([account_of(player) for player in listed], flag)
        return {player for player, has in zip(listed, held, strict=True) if has}
