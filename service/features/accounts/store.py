"""An account is one hash, with a field for each of its tokens. No log holds any of it."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec import Struct

from domain.messages import Refusal
from service.eventstore.follow_ups import FollowUps
from service.eventstore.outbox import Outbox
from service.eventstore.queues import FOLLOW_UPS
from service.eventstore.streams import id_of
from service.features.accounts.former_names import taken_away
from service.features.accounts.names import plain
from service.http.scopes import SCOPES, Scope
from service.runtime.clock import Now
from service.storage.connection import Client
from service.storage.hashes import SERVER, Hashes, JsonHash, as_json
from service.storage.index import Index

ACCOUNT, BLOCKS = "player", "blocks"  # A hash of either kind is named `kind:id`.
DEPARTED = "departed"  # This kind of subject is only ever in the outbox.
_IN_FLIGHT = 60_000  # A request that has been let in is over within this many milliseconds.
NAMES = "names"  # This hash leads from each way that a name looks to its player.
_ERASED = "erased"  # It holds erased accounts' ids, so that no old record brings a name back.
_BOTS = "bots"
_IDENTITIES = "identities"  # This hash leads from a provider's member to their latest account.
_TOKEN, _DEVICE = "token:", "device:"  # Each is followed by a token's id.
_CLAIM = "claim:"  # It is followed by a name that the account may hold in NAMES besides its own.
_CLAIM_GRACE = 2000  # A rename has this many milliseconds before a worker undoes its claim.

MOST_SIGN_INS = 20
MOST_BLOCKS = 1000


class Account(NamedTuple):
    """These are the hash's fields. One that is missing reads as empty."""

    name: str
    created_at: str  # A player in an imported game has none.
    password: str
    banned: str
    moderator: str
    is_bot: str
    former_names: str
    imposed_name: str  # A moderator gave this name, and its player has yet to see that.
    name_to_impose: str  # A moderator chose this name, and the rename has yet to be carried out.
    erasing: str  # This holds the name, from the decision to erase until that is done.
    guest_of: str
    link: str
    identity: str  # This is the digest of the provider's member to whom it is, or was, linked.
    issuer: str  # It names the provider only while the account is linked.


def account_of(player: str) -> str:
    return f"{ACCOUNT}:{player}"


def token_id(token: str) -> str:
    """Return the hash that is stored. A token is long and random, so a fast hash is enough."""
    return sha256(token.encode()).hexdigest()[:32]


def lost_name(name: str) -> str:
    """Return the flag of the players from whom a moderator took this name."""
    return f"lost:{plain(name)}"


def flags_of(account: Account) -> list[str]:
    held = [flag for flag in ("banned", "moderator") if getattr(account, flag)]
    return [*held, *map(lost_name, taken_away(account.former_names))]


class AccountStore:
    def __init__(
        self, client: Client, hashes: Hashes, outbox: Outbox, follow_ups: FollowUps, now: Now
    ) -> None:
        self._hashes, self._outbox, self._follow_ups, self._now = hashes, outbox, follow_ups, now
        self.by_name = Index(client, "names", self.batches, self._names)
        self.by_flag = Index(client, "flags", self.batches, self._flags)

    def find(self, player: str) -> Account:
        return self.find_all([player])[player]

    def find_all(self, players: Sequence[str]) -> dict[str, Account]:
        rows = self.rows(players, *Account._fields)
        return {player: Account(*(each or "" for each in row)) for player, row in rows}

    def rows(self, players: Sequence[str], *fields: str) -> Iterable[tuple[str, list[str | None]]]:
        """Return each player with a few fields, which costs less than the whole account."""
        return zip(players, self._hashes.rows([*map(account_of, players)], *fields), strict=True)

    def with_token(self, token: str, *fields: str) -> list[str | None]:
        """Return what is stored of a token, and then some fields of its account."""
        player = token.partition(".")[0]
        return self._hashes.get(account_of(player), _TOKEN + token_id(token), *fields)

    def ids(self) -> list[str]:
        return [*map(id_of, self._hashes.names(account_of("")))]

    def batches(self) -> Iterator[list[str]]:
        """Yield every player who holds a name, a few hundred at a time."""
        players = list(set(self.name_holders().values()))
        return (players[at : at + 500] for at in range(0, len(players), 500))

    def create(self, player: str, **fields: str) -> None:
        self._hashes.put(account_of(player), fields)

    def change(self, player: str, **fields: str) -> None:
        self._hashes.update(account_of(player), fields)

    def swap(self, player: str, field: str, old: str, new: str) -> bool:
        return self._hashes.swap(account_of(player), field, old, new)

    def clear(self, player: str, *fields: str) -> None:
        self._hashes.drop(account_of(player), *fields)

    def decide(self, player: str, expected: Mapping[str, str], **fields: str) -> bool:
        """Store a decision that has consequences, if the fields are as expected, and follow up."""
        return self._follow_ups.record(account_of(player), fields, expected)

    def shut_out(self, player: str, expected: Mapping[str, str], **fields: str) -> bool:
        """Store a ban or an erasure. It is followed up again when requests in flight are over."""
        self._follow_ups.check_later(f"{DEPARTED}:{player}", _IN_FLIGHT)
        return self.decide(player, expected, **fields)

    def erase(self, player: str) -> None:
        self._hashes.erase(account_of(player))

    def is_erased(self, player: str) -> bool:
        return bool(self.find(player).erasing or self._hashes.get(_ERASED, player)[0])

    def note_erased(self, player: str) -> None:
        self._hashes.put(_ERASED, {player: "1"})

    def bots(self) -> list[str]:
        return list(self._hashes.read(_BOTS))

    def note_bot(self, player: str) -> None:
        self._hashes.put(_BOTS, {player: ""})

    def guests_of(self, player: str) -> list[str]:
        """Return the players in imported games who are copies of this one."""
        return list(self._hashes.read(f"guests:{player}"))

    def add_guest(self, player: str, guest: str) -> None:
        self._hashes.put(f"guests:{player}", {guest: ""})

    def drop_guest(self, player: str, guest: str) -> None:
        self._hashes.drop(f"guests:{player}", guest)

    def name_holders(self) -> dict[str, str]:
        return self._hashes.read(NAMES)

    def holders_of(self, looks: Iterable[str]) -> list[str | None]:
        return self._hashes.get(NAMES, *looks)

    def hold(self, looks: Iterable[str], player: str) -> bool:
        return self._hashes.claim(NAMES, looks, player)

    def release(self, looks: Iterable[str], player: str) -> None:
        self._hashes.release(NAMES, looks, player)

    def holder_of_identity(self, identity: str) -> str | None:
        return self._hashes.get(_IDENTITIES, identity)[0]

    def hold_identity(self, identity: str, player: str) -> bool:
        return self._hashes.claim(_IDENTITIES, [identity], player)

    def release_identity(self, identity: str, player: str) -> None:
        self._hashes.release(_IDENTITIES, [identity], player)

    def names_revision(self) -> str | None:
        """Return a value that changes whenever a name that was shown does."""
        return self._hashes.get(SERVER, NAMES)[0]

    def note_names_changed(self) -> None:
        self._hashes.put(SERVER, {NAMES: secrets.token_hex(4)})

    def claims(self, player: str) -> list[str]:
        return [*_with_prefix(_CLAIM, self._hashes.read(account_of(player)))]

    def begin_claim(self, player: str, old: str, new: str) -> None:
        """Note a name before it is held, so that a worker lets it go if the rename is cut short."""
        due, claim = self._now() + _CLAIM_GRACE, {_CLAIM + new: "open"}
        self._outbox.put(FOLLOW_UPS, account_of(player), claim, due, {"name": old})

    def take_name(self, player: str, old: str, new: str, **fields: str) -> bool:
        """Rename the account, unless its name has changed or the claim was closed meanwhile."""
        expected = {"name": old, _CLAIM + new: "open"}
        return self.decide(player, expected, name=new, **fields, **{_CLAIM + old: "closed"})

    def close_claim(self, player: str, name: str) -> None:
        self.swap(player, _CLAIM + name, "open", "closed")

    def drop_claim(self, player: str, name: str) -> None:
        self._hashes.release(account_of(player), [_CLAIM + name], "closed")

    def _names(self, players: list[str]) -> list[tuple[str, str]]:
        return [(plain(name), player) for player, [name] in self.rows(players, "name") if name]

    def _flags(self, players: list[str]) -> list[tuple[str, str]]:
        found = self.find_all(players).items()
        return [(flag, player) for player, each in found if each.name for flag in flags_of(each)]


class TokenFacts(Struct, frozen=True):
    """A token with a name is for a program. One without is a sign-in."""

    name: str | None
    created_at: int
    scopes: tuple[Scope, ...] = SCOPES


class Token(TokenFacts, frozen=True, kw_only=True):
    id: str


@dataclass
class TokenStore:
    _hashes: Hashes
    _now: Now

    def issue(
        self, player: str, name: str | None = None, scopes: tuple[Scope, ...] = SCOPES
    ) -> str:
        """Return a new token. It starts with the player's id, which finds the account."""
        token = f"{player}.{secrets.token_urlsafe(24)}"
        about = as_json(TokenFacts(name, self._now(), scopes))
        self._hashes.update(account_of(player), {_TOKEN + token_id(token): about})
        return token

    def of(self, player: str) -> list[Token]:
        """Return a player's tokens, oldest first."""
        stored = _with_prefix(_TOKEN, self._hashes.read(account_of(player))).items()
        found = (msgspec.json.decode(about) | {"id": each} for each, about in stored)
        return sorted(msgspec.convert([*found], list[Token]), key=lambda token: token.created_at)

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
        fields = (prefix + each for each in ids for prefix in (_TOKEN, _DEVICE))
        self._hashes.drop(account_of(player), *fields)

    def revoke_all(self, player: str) -> None:
        self.revoke(player, *(token.id for token in self.of(player)))

    def devices(self, player: str) -> dict[str, str]:
        """Return what is kept about each sign-in's device, by the token's id."""
        account = self._hashes.read(account_of(player))
        ids = _with_prefix(_TOKEN, account)
        return {each: kept for each in ids if (kept := account.get(_DEVICE + each))}

    def keep_device(self, player: str, token: str, about: str) -> None:
        self._hashes.update(account_of(player), {_DEVICE + token: about})

    def mark_lapsed(self, player: str, token: str, about: str) -> None:
        """Empty what is kept about a device, unless the device has replaced it meanwhile."""
        self._hashes.swap(account_of(player), _DEVICE + token, about, "")

    def has_lapsed(self, player: str, token: str) -> bool:
        [kept] = self._hashes.get(account_of(player), _DEVICE + token)
        return kept is not None and not kept

    def drop_devices(self, player: str, *tokens: str) -> None:
        self._hashes.drop(account_of(player), *(_DEVICE + each for each in tokens))


@dataclass
class Blocks:
    _hashes: Hashes
    _follow_ups: FollowUps

    def of(self, player: str) -> list[str]:
        return sorted(self._hashes.read(f"{BLOCKS}:{player}"))

    def has(self, player: str, other: str) -> bool:
        return bool(self._hashes.get(f"{BLOCKS}:{player}", other)[0])

    def add(self, player: str, other: str) -> None:
        if other == player:
            raise Refusal("cannot_block_yourself", "You can’t block yourself.")
        if len({*self.of(player), other}) > MOST_BLOCKS:
            raise Refusal(
                "too_many_blocks", "You can block {most} players at most.", most=MOST_BLOCKS
            )
        self._follow_ups.record(f"{BLOCKS}:{player}", {other: "1"})

    def remove(self, player: str, other: str) -> None:
        self._hashes.drop(f"{BLOCKS}:{player}", other)

    def forget(self, player: str) -> None:
        self._hashes.erase(f"{BLOCKS}:{player}")


class Invitation(Struct, frozen=True):
    by: str
    uses: int
    expires_at: int
    used: int = 0


class InvitationStore(JsonHash[Invitation]):
    def __init__(self, hashes: Hashes) -> None:
        super().__init__(hashes, "invitations", Invitation)


def _with_prefix(prefix: str, fields: Mapping[str, str]) -> dict[str, str]:
    return {k.removeprefix(prefix): v for k, v in fields.items() if k.startswith(prefix)}
