"""Players and their tokens."""

import secrets
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from domain.events import Json
from domain.messages import Refusal
from domain.timestamps import to_rfc3339
from service.accounts import names, passwords
from service.accounts.recent_names import RecentNames
from service.storage.data import Data

NAMES = "names"
ERASED = "erased"  # the ids of erased accounts, so that an old record can't bring a name back
FIELD_PREFIX = "token:"
BANNED = "banned"


class Player(NamedTuple):
    id: str
    name: str


class Profile(NamedTuple):
    id: str
    name: str
    created_at: int

    def shown(self) -> Json:
        return self._asdict() | {"created_at": to_rfc3339(self.created_at)}


def account_of(player: str) -> str:
    return f"player:{player}"


def _guests_of(player: str) -> str:
    return f"guests:{player}"


def token_field(token: str) -> str:
    """Only this hash is stored. A token is long and random, so a fast hash is enough."""
    return f"{FIELD_PREFIX}{sha256(token.encode()).hexdigest()[:32]}"


class Players:
    def __init__(self, data: Data, now: Callable[[], int]) -> None:
        self._data, self._now = data, now
        self.recent_names = RecentNames(self.names, now)

    def sign_up(self, name: str, password: str | None = None) -> tuple[Player, str]:
        player = Player(secrets.token_hex(6), names.tidy(name))
        account = {"name": player.name, "created_at": str(self._now())}
        if password:
            account["password"] = passwords.hashed(password)
        # The account comes first: a crash in between then leaves no name taken by nobody.
        self._data.put(account_of(player.id), account)
        looks = names.looks(player.name)
        if names.reserved(player.name) or not self._data.claim(NAMES, looks, player.id):
            self._data.erase(account_of(player.id))
            raise Refusal("name_taken", "That name, or one that looks like it, is taken.")
        return player, self.issue_token(player.id)

    def add_guest(self, guest: str, name: str, was: str) -> None:
        """A player in an imported game: a name to show, with no token and no claim on the name.

        `was` is their id in the record. If that is a player here, erasing them erases this too.
        """
        known, original = self._data.get(account_of(was), "name", "guest_of")
        original = original or was
        if known:
            self._data.put(_guests_of(original), {guest: ""})
        self._data.put(account_of(guest), {"name": name, "guest_of": original})
        # Checked last, in case they are being erased at this moment.
        if self._data.get(ERASED, original)[0]:
            self.forget_guests([guest])

    def forget_guests(self, guests: Iterable[str]) -> None:
        for guest in guests:
            if original := self._data.get(account_of(guest), "guest_of")[0]:
                self._data.drop(_guests_of(original), guest)
            self._data.drop(account_of(guest), "name")

    def issue_token(self, player: str, name: str | None = None) -> str:
        """A token with no name is a sign-in. It starts with the id, which finds the account."""
        token = f"{player}.{secrets.token_urlsafe(24)}"
        about = msgspec.json.encode({"name": name, "created_at": self._now()}).decode()
        self._data.update(account_of(player), {token_field(token): about})
        return token

    def holder_of(self, token: str) -> Player | None:
        player = token.partition(".")[0]
        name, known, banned = self._data.get(account_of(player), "name", token_field(token), BANNED)
        return Player(player, name) if name and known and not banned else None

    def profile(self, player: str) -> Profile | None:
        """None for an erased account, and for a guest, who never had one."""
        name, created_at = self._data.get(account_of(player), "name", "created_at")
        return Profile(player, name, int(created_at)) if name and created_at else None

    def ban(self, player: str) -> None:
        self._data.update(account_of(player), {BANNED: str(self._now())})

    def unban(self, player: str) -> None:
        self._data.drop(account_of(player), BANNED)

    def is_banned(self, player: str) -> bool:
        return bool(self._data.get(account_of(player), BANNED)[0])

    def find(self, name: str) -> Player | None:
        """Whoever has this name, in any case or width. A mere look-alike finds nobody."""
        holders = self.names(self._data.get(NAMES, *names.looks(name)))
        found = (Player(*holder) for holder in holders.items())
        return next((each for each in found if names.plain(each.name) == names.plain(name)), None)

    def names(self, players: Iterable[str | None]) -> dict[str, str]:
        """Those who have erased their accounts are left out."""
        ids = [player for player in set(players) if player]
        found = self._data.gather([account_of(player) for player in ids], "name")
        return {player: name for player, name in zip(ids, found, strict=True) if name}

    def erase(self, player: Player) -> None:
        self._data.put(ERASED, {player.id: "1"})
        self.forget_guests(self._data.read(_guests_of(player.id)))
        self._data.release(NAMES, names.looks(player.name), player.id)
        self._data.erase(account_of(player.id))
        self.recent_names.clear()
