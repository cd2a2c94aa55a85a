"""Where accounts are kept. An account is one hash, with a field for each of its tokens."""

import secrets
from collections.abc import Mapping
from hashlib import sha256
from threading import Lock

import msgspec
from msgspec import Struct

from service.features.accounts.former_names import FORMER_NAMES, taken_away
from service.features.accounts.names import plain
from service.http.scopes import SCOPES, Scope
from service.runtime.clock import Now
from service.storage import keys
from service.storage.connection import Client
from service.storage.hashes import Hashes

NAMES = "names"  # from each way that a name looks, to its player
ERASED = "erased"  # the ids of erased accounts, so that an old record can't bring a name back
TOKEN_PREFIX = "token:"  # noqa: S105
BOTS = "bots"  # the ids of the accounts that programs play
DEVICE_PREFIX = "device:"  # and a token's id: what lasts only as long as that sign-in
BANNED, IS_BOT, MODERATOR = "banned", "is_bot", "moderator"
IMPOSED_NAME = "imposed_name"  # the name that a moderator gave, until its player has seen that
NAMES_REVISION = "names"  # in the server's hash. It changes whenever a name that was shown does
_INDEX = keys.key(keys.tag_of(NAMES), "index:names")
_FLAGS = keys.key(keys.tag_of(NAMES), "index:flags")
_COMPLETE = ""  # a member of each index, once every account is in it
_BATCH = 500
MOST_SIGN_INS = 20


def account_of(player: str) -> str:
    return f"player:{player}"


def guests_of(player: str) -> str:
    return f"guests:{player}"


def token_id(token: str) -> str:
    """Only this hash is stored. A token is long and random, so a fast hash is enough."""
    return sha256(token.encode()).hexdigest()[:32]


class TokenFacts(Struct, frozen=True):
    """One with a name is for a program. One without is a sign-in."""

    name: str | None
    created_at: int
    scopes: tuple[Scope, ...] = SCOPES


class Token(TokenFacts, frozen=True, kw_only=True):
    id: str


class TokenStore:
    def __init__(self, hashes: Hashes, now: Now) -> None:
        self._hashes, self._now = hashes, now

    def issue(
        self, player: str, name: str | None = None, scopes: tuple[Scope, ...] = SCOPES
    ) -> str:
        """A token starts with the player's id, which finds the account."""
        token = f"{player}.{secrets.token_urlsafe(24)}"
        about = msgspec.json.encode(TokenFacts(name, self._now(), scopes)).decode()
        self._hashes.update(account_of(player), {TOKEN_PREFIX + token_id(token): about})
        return token

    def of(self, player: str) -> list[Token]:
        """Oldest first."""
        found = (
            msgspec.convert(
                msgspec.json.decode(about) | {"id": field.removeprefix(TOKEN_PREFIX)}, Token
            )
            for field, about in self._hashes.read(account_of(player)).items()
            if field.startswith(TOKEN_PREFIX)
        )
        return sorted(found, key=lambda token: token.created_at)

    def named(self, player: str) -> list[Token]:
        return [token for token in self.of(player) if token.name]

    def other_sign_ins(self, player: str, current: str) -> list[str]:
        sign_ins = (each.id for each in self.of(player) if not each.name)
        return [each for each in sign_ins if each != token_id(current)]

    def end_oldest_sign_ins(self, player: str, current: str) -> None:
        """End the sign-ins beyond the limit. One that gets push notices is in use, and stays."""
        others = self.other_sign_ins(player, current)
        if len(others) >= MOST_SIGN_INS:
            devices = self.devices(player)
            others.sort(key=lambda each: each in devices)
            self.revoke(player, *others[: 1 - MOST_SIGN_INS])

    def revoke(self, player: str, *ids: str) -> None:
        fields = (prefix + each for each in ids for prefix in (TOKEN_PREFIX, DEVICE_PREFIX))
        self._hashes.drop(account_of(player), *fields)

    def revoke_all(self, player: str) -> None:
        self.revoke(player, *(token.id for token in self.of(player)))

    def devices(self, player: str) -> dict[str, str]:
        """What is kept about each sign-in's device, by the token's id."""
        account = self._hashes.read(account_of(player))
        ids = (
            field.removeprefix(TOKEN_PREFIX) for field in account if field.startswith(TOKEN_PREFIX)
        )
        return {each: kept for each in ids if (kept := account.get(DEVICE_PREFIX + each))}

    def keep_device(self, player: str, token: str, about: str) -> None:
        self._hashes.update(account_of(player), {DEVICE_PREFIX + token: about})

    def mark_lapsed(self, player: str, token: str, about: str) -> None:
        """Empty what is kept about a device, unless the device has replaced it meanwhile."""
        self._hashes.swap(account_of(player), DEVICE_PREFIX + token, about, "")

    def has_lapsed(self, player: str, token: str) -> bool:
        [kept] = self._hashes.get(account_of(player), DEVICE_PREFIX + token)
        return kept is not None and not kept

    def drop_devices(self, player: str, *tokens: str) -> None:
        self._hashes.drop(account_of(player), *(DEVICE_PREFIX + each for each in tokens))


class NameIndex:
    """Finds players by the beginning of their names, and by a flag such as `BANNED`.

    It follows from the accounts, so no backup holds it, and an older store is indexed on first
    use. It may list too many players, so a reader checks each against the account.
    """

    def __init__(self, client: Client, hashes: Hashes) -> None:
        self._redis, self._hashes, self._filling = client, hashes, Lock()

    def add(self, player: str, name: str) -> None:
        self._redis.zadd(_INDEX, {_member(player, name): 0})

    def remove(self, player: str, name: str) -> None:
        self._redis.zrem(_INDEX, _member(player, name))

    def starting(self, start: str, limit: int) -> list[str]:
        """Return the ids of the players whose plain names begin so."""
        return self._range(_INDEX, start, limit)

    def flag(self, player: str, flag: str) -> None:
        """List a player under a flag. Call it before the account changes, in case of a crash."""
        self._redis.zadd(_FLAGS, {f"{flag}\0{player}": 0})

    def unflag(self, player: str, *flags: str) -> None:
        self._redis.zrem(_FLAGS, *(f"{flag}\0{player}" for flag in flags))

    def flagged(self, flag: str) -> list[str]:
        """Return the ids of the players who have or had this flag."""
        return self._range(_FLAGS, f"{flag}\0", -1)

    def rebuild(self) -> None:
        self._redis.delete(_INDEX, _FLAGS)
        self._fill()

    def _range(self, index: str, start: str, limit: int) -> list[str]:
        if not self._is_complete(index):
            with self._filling:
                if not self._is_complete(index):
                    self._fill()
        lowest = b"[" + start.encode()
        found = self._redis.zrangebylex(index, lowest, lowest + b"\xff", 0, limit)
        return [member.decode().rpartition("\0")[2] for member in found]

    def _is_complete(self, index: str) -> bool:
        return self._redis.zscore(index, _COMPLETE) is not None

    def _fill(self) -> None:
        players = list(set(self._hashes.read(NAMES).values()))
        for at in range(0, len(players), _BATCH):
            batch = players[at : at + _BATCH]
            found = self._hashes.gather([account_of(each) for each in batch], "name")
            if named := {each: name for each, name in zip(batch, found, strict=True) if name}:
                self._add_all(named)
        for index in (_INDEX, _FLAGS):
            self._redis.zadd(index, {_COMPLETE: 0})

    def _add_all(self, named: Mapping[str, str]) -> None:
        self._redis.zadd(_INDEX, {_member(*each): 0 for each in named.items()})
        rows = self._hashes.rows([*map(account_of, named)], BANNED, MODERATOR, FORMER_NAMES)
        flags = {player: _flags(*row) for player, row in zip(named, rows, strict=True)}
        for player, held in flags.items():
            for flag in held:
                self.flag(player, flag)
        # Checked last, in case one of them is being erased at this moment.
        for player, erased in zip(named, self._hashes.get(ERASED, *named), strict=True):
            if erased:
                self.remove(player, named[player])
                self.unflag(player, BANNED, MODERATOR, *flags[player])


def lost_name(name: str) -> str:
    """Return the flag of the players from whom a moderator took this name."""
    return f"lost:{plain(name)}"


def _flags(banned: str | None, moderator: str | None, former: str | None) -> list[str]:
    held = [flag for flag, has in ((BANNED, banned), (MODERATOR, moderator)) if has]
    return [*held, *map(lost_name, taken_away(former))]


def _member(player: str, name: str) -> str:
    """The separator sorts before any letter, so a name comes before all that begin with it."""
    return f"{plain(name)}\0{player}"
