from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated

import msgspec

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.names import ERASED, Directory
from projections.views import Timestamp, View, about, derive
from service.features.accounts import former_names, names
from service.features.accounts.former_names import NameHistory
from service.features.accounts.store import Account, AccountStore, Token, TokenFacts, lost_name
from service.http.scopes import Scope
from service.http.viewer import Player, Viewer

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
    """Return a view of each player who still has an account."""
    return [PersonView(each, known[each], each in known.bots) for each in players if each in known]


def token_views(tokens: Iterable[Token]) -> list[TokenView]:
    return [derive(TokenView, each, created_at=to_rfc3339(each.created_at)) for each in tokens]


@dataclass
class PlayerQueries:
    _store: AccountStore

    def holder_of(self, token: str) -> Player | None:
        fields = "name", "banned", "moderator", "imposed_name"
        known, name, banned, moderator, imposed = self._store.with_token(token, *fields)
        if not name or not known or banned:
            return None
        player, scopes = token.partition(".")[0], _read_token(known).scopes
        return Player(player, name, scopes, bool(moderator), imposed == name)

    def has_account(self, player: str) -> bool:
        """Return whether the account exists. Erased players and those of imports have none."""
        account = self._store.find(player)
        return bool(account.name and account.created_at)

    def is_erased(self, player: str) -> bool:
        return self._store.is_erased(player)

    def can_play(self, player: str) -> bool:
        return self.has_account(player) and not self.is_banned(player)

    def person(self, player: str, viewer: Viewer) -> PersonView:
        return person(player, self.names([player]), viewer)

    def profile(self, player: str) -> ProfileView:
        found = self._store.find(player)
        if not (found.name and found.created_at):
            raise not_found()
        created_at = to_rfc3339(int(found.created_at))
        return ProfileView(player, found.name, bool(found.is_bot), created_at)

    def bots(self) -> list[str]:
        """Return the bots' accounts, erased ones too, since those stay on the leaderboards."""
        return self._store.bots()

    def has_password(self, player: str) -> bool:
        return bool(self._store.find(player).password)

    def is_banned(self, player: str) -> bool:
        return bool(self._store.find(player).banned)

    def is_moderator(self, player: str) -> bool:
        return bool(self._store.find(player).moderator)

    def banned(self) -> set[str]:
        return {player for player, each in self._flagged("banned") if each.banned}

    def moderators(self) -> set[str]:
        """Return the ids of all moderators, less any who are banned."""
        found = self._flagged("moderator")
        return {player for player, each in found if each.moderator and not each.banned}

    def former_names(self, player: str) -> list[FormerNameView]:
        """Return a player's former names, oldest first. Only that player may be shown them."""
        found = former_names.read(self._store.find(player).former_names)
        return [derive(FormerNameView, each, until=to_rfc3339(each.until)) for each in found]

    def name_histories(self, players: Collection[str]) -> dict[str, NameHistory]:
        """Return the names that each account has had. One that is being erased still has them."""
        return {
            player: NameHistory(int(each.created_at), former_names.read(each.former_names), name)
            for player, each in self._store.find_all([*players]).items()
            if each.created_at and (name := each.name or each.erasing)
        }

    def find(self, name: str) -> Player | None:
        """Return whoever has this name, in any case or width. A mere look-alike finds nobody."""
        holders = self.names(self._store.holders_of(names.looks(name)))
        found = (Player(player, called) for player, called in holders.items())
        return next((each for each in found if names.plain(each.name) == names.plain(name)), None)

    def signing_in_as(self, name: str) -> list[Player]:
        """Return whoever has this name, and then the latest from whom a moderator took it.

        Those may not know their new names, so the old one still leads to their accounts.
        """
        lost_at = {
            Player(player, account.name): each.until
            for player, account in self._flagged(lost_name(name))
            for each in former_names.read(account.former_names)
            if account.name and not account.banned and each.by_moderator
            if names.plain(each.name) == names.plain(name) != names.plain(account.name)
        }
        latest = sorted(lost_at, key=lost_at.__getitem__, reverse=True)[:MOST_NAMESAKES]
        return [holder, *latest] if (holder := self.find(name)) else latest

    def search(self, start: str) -> list[PersonView]:
        """Return players whose names begin with `start`, in any case or width, exact one first."""
        start = names.plain(start)
        ids = self._store.by_name.starting(start, MOST_FOUND) if start else []
        found = people(ids, self.names(ids))
        return [each for each in found if names.plain(each.name).startswith(start)]

    def names_revision(self) -> str | None:
        return self._store.names_revision()

    def names(self, players: Iterable[str | None]) -> Directory:
        """Return these players' names. Those who have erased their accounts are left out."""
        found = [*self._store.rows([each for each in set(players) if each], "name", "is_bot")]
        return Directory(
            {player: name for player, (name, _) in found if name},
            {player for player, (_, is_bot) in found if is_bot},
        )

    def _flagged(self, flag: str) -> Iterable[tuple[str, Account]]:
        return self._store.find_all(self._store.by_flag.exactly(flag)).items()
