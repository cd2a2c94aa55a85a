"""Players' notice settings, and the deliveries that wait for them or were made.

A player has a box of deliveries for each channel. A box is a hash, with no stream whose version
`Outbox.settle` could compare. So these scripts keep its outbox entry, in the step that changes it.
"""

from hashlib import sha256
from threading import Lock

import msgspec
from msgspec import Struct

from domain.events import Json
from service.eventstore.queues import DELIVERIES
from service.features.accounts.store import NAMES, TokenStore
from service.features.notices.occasions import KINDS
from service.outbound.delivery import Delivery
from service.settings import Settings
from service.storage import keys
from service.storage.connection import Client
from service.storage.hashes import Hashes

CHANNELS = ("mail", "webhook", "push")
BOXES = "outbox:"
_ADDRESSES = keys.key(keys.tag_of(NAMES), "index:addresses")
_COMPLETE = ""  # a member of that index, once every account is in it
_BATCH = 500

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
redis.call('ZADD', KEYS[2], 'LT', now, box)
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
else redis.call('ZADD', KEYS[2], math.max(soonest, tonumber(ARGV[3])), ARGV[1]) end
"""
_SPEND = """
if redis.call('HGET', KEYS[1], 'day') ~= ARGV[1] then
  redis.call('DEL', KEYS[1])
  redis.call('HSET', KEYS[1], 'day', ARGV[1])
end
for i = 3, #ARGV do
  if tonumber(redis.call('HGET', KEYS[1], ARGV[i]) or 0) >= tonumber(ARGV[2]) then return 0 end
end
for i = 3, #ARGV do redis.call('HINCRBY', KEYS[1], ARGV[i], 1) end
return 1
"""


class Outcome(Struct, frozen=True):
    """How the latest try on a channel went."""

    at: int
    kind: str
    tries: int
    error: str | None = None
    status: int | None = None
    retry_at: int | None = None


class Preferences(Struct, frozen=True):
    """How a player wants to be told. Each is stored apart, so that concurrent changes all hold."""

    mail: str | None = None
    verified: str | None = None  # the address that was confirmed, which may be an earlier one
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
    devices: int = 0  # counted on reading, since each ends with its sign-in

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


class AddressIndex:
    """Finds players by their confirmed mail address, of which it keeps only a digest.

    No backup holds it, so an older or a restored store is indexed on first use.
    """

    def __init__(self, client: Client, hashes: Hashes) -> None:
        self._redis, self._hashes, self._filling = client, hashes, Lock()

    def add(self, player: str, address: str) -> None:
        self._redis.zadd(_ADDRESSES, {_digest(address) + player: 0})

    def remove(self, player: str, address: str) -> None:
        self._redis.zrem(_ADDRESSES, _digest(address) + player)

    def owners(self, address: str) -> list[str]:
        """Return the players who have confirmed this address, in any case."""
        with self._filling:
            if self._redis.zscore(_ADDRESSES, _COMPLETE) is None:
                self._fill()
        start = _digest(address)
        found = self._redis.zrangebylex(_ADDRESSES, f"[{start}", f"[{start}~")
        listed = [member.decode().removeprefix(start) for member in found]
        return [each for each, now in self._confirmed(listed).items() if _digest(now) == start]

    def _confirmed(self, players: list[str]) -> dict[str, str]:
        stored = self._hashes.gather([*map(_settings_of, players)], "verified")
        found = zip(players, (msgspec.json.decode(each or "null") for each in stored), strict=True)
        return {player: address for player, address in found if address}

    def _fill(self) -> None:
        players = list(set(self._hashes.read(NAMES).values()))
        for at in range(0, len(players), _BATCH):
            if found := self._confirmed(players[at : at + _BATCH]):
                self._redis.zadd(_ADDRESSES, {_digest(found[each]) + each: 0 for each in found})
                # They are read again, in case one of them is being erased at this moment.
                for player in found.keys() - self._confirmed([*found]).keys():
                    self.remove(player, found[player])
        self._redis.zadd(_ADDRESSES, {_COMPLETE: 0})


class NoticeStore:
    def __init__(self, client: Client, hashes: Hashes, tokens: TokenStore) -> None:
        self._redis, self._hashes, self._tokens = client, hashes, tokens
        self.addresses = AddressIndex(client, hashes)

    def preferences(self, player: str) -> Preferences:
        stored = self._hashes.read(_settings_of(player))
        fields = {name: msgspec.json.decode(value) for name, value in stored.items()}
        return msgspec.convert(fields | {"devices": len(self._tokens.devices(player))}, Preferences)

    def having_preferences(self, players: list[str]) -> list[str]:
        saved = self._hashes.gather([_settings_of(player) for player in players], "language")
        return [player for player, has in zip(players, saved, strict=True) if has]

    def save(self, player: str, changes: Json, *, create: bool = False) -> None:
        fields = {name: msgspec.json.encode(value).decode() for name, value in changes.items()}
        (self._hashes.put if create else self._hashes.update)(_settings_of(player), fields)

    def forget(self, player: str) -> None:
        if address := self.preferences(player).verified:
            self.addresses.remove(player, address)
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
        """With a `due` of 0, it is done with."""
        self._run(_PUT_BACK, box, delivery.topic, delivery.sequence, due)

    def settle(self, box: str, now: int, not_before: int = 0) -> None:
        """Make the box due with its next delivery, if any, and forget what is old enough."""
        self._run(_SETTLE, box, box, now, not_before, f"{DELIVERIES} {box}")

    def spend(self, day: int, most: int, *counters: str) -> bool:
        """Count one on each counter, unless one is at `most`. A new day wipes them all."""
        return bool(self._redis.eval(_SPEND, 1, keys.data("letters-today"), day, most, *counters))

    def _run(self, script: str, box: str, *values: object) -> Client:
        tag = keys.tag_of(box)
        touched = keys.data(box), keys.due(tag, DELIVERIES), keys.failures(tag)
        return self._redis.eval(_READ + script, 3, *touched, *values)


def _settings_of(player: str) -> str:
    return f"notices:{player}"


def _digest(address: str) -> str:
    return sha256(address.strip().lower().encode()).hexdigest()[:32]
