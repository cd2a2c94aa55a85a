"""This store holds players' notice settings, and the deliveries that wait or were made.

A player has a box of deliveries for each channel. A box is a hash, with no stream whose version
`Outbox.settle` could compare. So these scripts keep its outbox entry, in the step that changes it.
"""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from domain.events import Json
from service.eventstore.due import MAKE_DUE
from service.eventstore.queues import DELIVERIES
from service.features.accounts.store import AccountStore, TokenStore
from service.features.notices.occasions import KINDS
from service.outbound.delivery import Delivery
from service.settings import Settings
from service.storage import keys
from service.storage.connection import Client
from service.storage.hashes import Hashes, as_json
from service.storage.index import Index

CHANNELS = ("mail", "webhook", "push")
BOXES = "outbox:"

# A field is a topic, and holds four numbers: the sequence number, the tries so far, when the next
# try is due (0 if none is), and until when to remember the delivery.
_READ = """
local function read(value) return string.match(value or '', '(%d+) (%d+) (%d+) (%d+)') end
"""
_POST = """
local box, topic, sequence, now, keep = unpack(ARGV)
local known = read(redis.call('HGET', KEYS[1], topic))
if known and tonumber(known) >= tonumber(sequence) then return end
redis.call('HSET', KEYS[1], topic, table.concat({sequence, 0, now, keep}, ' '))
make_due(KEYS[2], now, box, 'LT')
"""
_TAKE = """
local all, first, soonest = redis.call('HGETALL', KEYS[1]), nil, tonumber(ARGV[1]) + 1
for i = 1, #all, 2 do
  local due = tonumber((select(3, read(all[i + 1]))))
  if due > 0 and due < soonest then first, soonest = i, due end
end
if not first then return end
local sequence, tries, _, keep = read(all[first + 1])
redis.call('HSET', KEYS[1], all[first], table.concat({sequence, tries + 1, ARGV[2], keep}, ' '))
return {all[first], sequence, tries + 1}
"""
_PUT_BACK = """
local sequence, tries, _, keep = read(redis.call('HGET', KEYS[1], ARGV[1]))
if sequence == ARGV[2] then
  redis.call('HSET', KEYS[1], ARGV[1], table.concat({sequence, tries, ARGV[3], keep}, ' '))
end
"""
_SETTLE = """
local all, soonest = redis.call('HGETALL', KEYS[1]), math.huge
for i = 1, #all, 2 do
  local _, _, due, keep = read(all[i + 1])
  if due ~= '0' then soonest = math.min(soonest, tonumber(due))
  elseif tonumber(keep) <= tonumber(ARGV[2]) then redis.call('HDEL', KEYS[1], all[i]) end
end
redis.call('HDEL', KEYS[3], ARGV[4])
if soonest == math.huge then redis.call('ZREM', KEYS[2], ARGV[1])
else make_due(KEYS[2], math.max(soonest, tonumber(ARGV[3])), ARGV[1]) end
"""


class Outcome(Struct, frozen=True):
    """An outcome says how the latest try on a channel went."""

    at: int
    kind: str
    tries: int
    error: str | None = None
    status: int | None = None
    retry_at: int | None = None


class Preferences(Struct, frozen=True):
    """These say how a player is told. Each is stored apart, so that concurrent changes all hold."""

    mail: str | None = None
    verified: str | None = None  # This address was confirmed. It may be an earlier one.
    by_mail: bool = True
    digest: bool = False
    digest_hour: int = 8
    webhook_url: str | None = None
    webhook_format: str = "json"
    webhook_secret: str | None = None
    kinds: dict[str, bool] = {}
    language: str = "en"
    time_zone: str | None = None
    origin: str = ""
    last_mail: Outcome | None = None
    last_webhook: Outcome | None = None
    last_push: Outcome | None = None
    devices: int = 0  # They are counted on reading, since each ends with its sign-in.

    @property
    def verified_mail(self) -> str | None:
        return self.mail if self.mail == self.verified else None

    @property
    def wanted(self) -> dict[str, bool]:
        return dict.fromkeys(KINDS, True) | self.kinds

    def channels(self, settings: Settings) -> list[str]:
        mail = settings.smtp_url and self.verified_mail and self.by_mail
        ready = mail, self.webhook_url, self.devices
        return [name for name, on in zip(CHANNELS, ready, strict=True) if on]


def box_of(player: str, channel: str) -> str:
    return f"{BOXES}{player}:{channel}"


def devices_reached(notice: str) -> str:
    """Name the cached list of the devices that have a push which others still lack."""
    return f"pushed:{notice}"


class NoticeStore:
    def __init__(
        self, client: Client, hashes: Hashes, tokens: TokenStore, accounts: AccountStore
    ) -> None:
        self._redis, self._hashes, self._tokens = client, hashes, tokens
        # It finds players by their confirmed mail address, of which it keeps only a digest.
        self._addresses = Index(client, "addresses", accounts.batches, self._confirmed)

    def owners(self, address: str) -> list[str]:
        """Return the players who have confirmed this address, in any case."""
        listed = self._confirmed(self._addresses.exactly(_digest(address)))
        return [player for digest, player in listed if digest == _digest(address)]

    def confirm(self, player: str, address: str) -> None:
        self._addresses.add((_digest(address), player))
        self.save(player, {"verified": address})

    def unlist(self, player: str, address: str) -> None:
        self._addresses.remove((_digest(address), player))

    def preferences(self, player: str) -> Preferences:
        stored = self._hashes.read(_settings_of(player))
        fields = {name: msgspec.json.decode(value) for name, value in stored.items()}
        return msgspec.convert(fields | {"devices": len(self._tokens.devices(player))}, Preferences)

    def having_preferences(self, players: list[str]) -> list[str]:
        saved = self._hashes.gather([_settings_of(player) for player in players], "language")
        return [player for player, has in zip(players, saved, strict=True) if has]

    def save(self, player: str, changes: Json, *, create: bool = False) -> None:
        fields = {name: as_json(value) for name, value in changes.items()}
        (self._hashes.put if create else self._hashes.update)(_settings_of(player), fields)

    def forget(self, player: str) -> None:
        if address := self.preferences(player).verified:
            self.unlist(player, address)
        for name in (_settings_of(player), *(box_of(player, channel) for channel in CHANNELS)):
            self._hashes.erase(name)

    def empty(self, box: str) -> None:
        self._hashes.erase(box)

    def drop(self, box: str, *topics: str) -> None:
        self._hashes.drop(box, *topics)

    def post(self, box: str, topic: str, sequence: int, now: int, keep_until: int) -> None:
        """Replace the delivery on a topic, unless this sequence number or a higher was posted."""
        self._run(_POST, box, box, topic, sequence, now, keep_until)

    def take(self, box: str, now: int, until: int) -> Delivery | None:
        """Lease the delivery that has been due longest. If its taker dies, it falls due again."""
        found = self._run(_TAKE, box, now, until)
        return Delivery(found[0].decode(), int(found[1]), found[2]) if found else None

    def put_back(self, box: str, delivery: Delivery, due: int) -> None:
        """Set when a leased delivery is next due. With a `due` of 0, it is finished."""
        self._run(_PUT_BACK, box, delivery.topic, delivery.sequence, due)

    def settle(self, box: str, now: int, not_before: int = 0) -> None:
        """Make the box due with its next delivery, if any, and forget what is old enough."""
        self._run(_SETTLE, box, box, now, not_before, f"{DELIVERIES} {box}")

    def _confirmed(self, players: list[str]) -> list[tuple[str, str]]:
        stored = self._hashes.gather([*map(_settings_of, players)], "verified")
        found = zip(players, (msgspec.json.decode(each or "null") for each in stored), strict=True)
        return [(_digest(address), player) for player, address in found if address]

    def _run(self, script: str, box: str, *values: object) -> Any:
        tag = keys.tag_of(box)
        touched = keys.data(box), keys.due(tag, DELIVERIES), keys.failures(tag)
        return self._redis.eval(MAKE_DUE + _READ + script, 3, *touched, *values)


def _settings_of(player: str) -> str:
    return f"notices:{player}"


def _digest(address: str) -> str:
    return sha256(address.strip().lower().encode()).hexdigest()[:32]
