"""Event streams are the only truth about play. Their names, `kind:id`, are stored for good."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

import msgspec

from domain.events import Event, event_reader
from domain.log import Cause, Entry
from service.eventstore.due import MAKE_DUE
from service.eventstore.packs import Pack, Packs, Row
from service.runtime.semaphores import Semaphores
from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import Client, RedisCommand, is_cluster
from service.storage.signals import Signals

# A Lua error undoes nothing, so the checks come before any write. XADD would accept a gap.
# For the same reason, a refused PUBLISH must not turn stored events into an error.
# The last entry's time is checked too: after a restore or a failover, a version can come twice.
_APPEND = f"""{MAKE_DUE}
local log, index, pack = KEYS[1], KEYS[2], KEYS[3]
local stream, version, last_at, channel = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
local length = redis.call('XLEN', log)
if length == 0 and redis.call('EXISTS', pack) == 1 then return -1 end
if length ~= version then return 0 end
if last_at ~= '' and redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1][2][6] ~= last_at then
  return 0
end
if version == 0 then redis.call('ZADD', index, 0, stream) end
for _, entry in ipairs(cmsgpack.unpack(ARGV[5])) do
  version = version + 1
  redis.call('XADD', log, version .. '-0', 'type', entry[1], 'v', entry[2],
             'at', entry[3], 'data', entry[4], 'cause', entry[5])
end
for i = 4, #KEYS do make_due(KEYS[i], ARGV[i + 2], stream) end
redis.pcall('PUBLISH', channel, stream)
return 1
"""
# redis-py sends a command to a cluster again if the answer is lost. The second try must not look
# like a lost race, or its command would be decided, and stored, twice.
_APPEND_ONCE = f"""
local sent = table.remove(KEYS)
if redis.call('EXISTS', sent) == 1 then return 1 end
local function append() {_APPEND} end
local outcome = append()
if outcome ~= 1 then return outcome end
redis.call('SET', sent, '', 'EX', 60)
return 1
"""
_PACKED = -1
FOLLOWED_AT_ONCE = 200  # So few entries are read at once that a stalled reader holds little memory.
FOLLOWERS_AT_ONCE = 8  # This is for one stream, so that a move doesn't wait behind a whole hall.
_encode = msgspec.json.encode
_read_cause = msgspec.json.Decoder(Cause).decode


class Streams:
    def __init__(self, client: Client, batcher: Batcher, signals: Signals, packs: Packs) -> None:
        self._redis, self._batcher, self._resends = client, batcher, is_cluster(client)
        self._signals, self._packs = signals, packs
        self._followers = Semaphores(FOLLOWERS_AT_ONCE)
        # A stream's first event passes through this as it is read, so that words can be blanked.
        self.as_shown: Callable[[Event], Event] = lambda first: first

    def append(
        self,
        stream: str,
        entries: Sequence[Entry],
        due: Mapping[str, int],
        last_at: int | None = None,
    ) -> bool:
        """Store entries and put their work in the outbox, unless another writer came first."""
        tag = keys.tag_of(stream)
        touched = [keys.log(stream), keys.logs(tag), keys.pack(stream)]
        touched += [keys.due(tag, queue) for queue in due]
        expected = entries[0].version - 1, "" if last_at is None else last_at
        # The rows are one argument, since the client spends more on each than Redis does on all.
        rows = msgspec.msgpack.encode([_row(entry) for entry in entries])
        values = stream, *expected, keys.CHANNEL, rows, *due.values()
        if self._resends:
            touched.append(keys.sent(tag, secrets.token_hex(8)))
        script = _APPEND_ONCE if self._resends else _APPEND
        append = "EVAL", script, len(touched), *touched, *values
        while (outcome := self._batcher.one(*append)) == _PACKED:
            self._packs.unpack(stream, entries[-1].at)
        return bool(outcome)

    def read(self, stream: str, after: int = 0, limit: int | None = None) -> list[Entry]:
        count = () if limit is None else ("COUNT", limit)
        while not (rows := self._batcher.one(*_reading(stream, after), *count)):
            found = self._packs.or_length(stream)
            if isinstance(found, Pack):
                return self._shown(found.rows()[after:][:limit], after)
            if found <= after or limit == 0:
                break  # Otherwise it was unpacked, or has moved, between the two reads.
        return self._shown(rows, after)

    def tails(self, after: Mapping[str, int]) -> list[list[Entry]]:
        """Read each stream after a version. Those that have entries there share a round trip."""
        found = self._batcher.many([_reading(*each) for each in after.items()])
        return [
            self._shown(rows, version) if rows else self.read(stream, version)
            for (stream, version), rows in zip(after.items(), found, strict=True)
        ]

    def follow(self, stream: str, after: int) -> Iterator[Sequence[Entry]]:
        """Yield entries as they are stored. An empty batch is a heartbeat."""
        for changed in self._signals.changes(stream):
            if not (behind := changed):
                yield []
            while behind:
                with self._followers[stream]:
                    entries = self.read(stream, after, FOLLOWED_AT_ONCE)
                after, behind = after + len(entries), len(entries) == FOLLOWED_AT_ONCE
                yield entries
                del entries  # An idle stream should hold nothing.

    def versions(self, streams: Sequence[str]) -> list[int]:
        """Return each stream's version without reading it. It is 0 for one that is packed."""
        return list(self._batcher.many([("XLEN", keys.log(stream)) for stream in streams]))

    def exists(self, stream: str) -> bool:
        return self._batcher.one("ZSCORE", keys.logs(keys.tag_of(stream)), stream) is not None

    def count(self) -> int:
        return sum(self._redis.zcard(keys.logs(tag)) for tag in keys.TAGS)

    def batches(self, size: int = 100) -> Iterator[list[str]]:
        for tag in keys.TAGS:
            after = b"-"
            while names := self._redis.zrangebylex(keys.logs(tag), after, "+", 0, size):
                yield [name.decode() for name in names]
                after = b"(" + names[-1]

    def _shown(self, rows: Sequence[Row], after: int) -> list[Entry]:
        entries = [
            Entry(version, int(at), _reader(name, v)(data), _read_cause(cause) if cause else None)
            for version, (name, v, at, data, cause) in enumerate(rows, start=after + 1)
        ]
        if entries and not after:
            entries[0] = msgspec.structs.replace(entries[0], event=self.as_shown(entries[0].event))
        return entries


def _reading(stream: str, after: int) -> RedisCommand:
    return "XRANGE", keys.log(stream), f"{after + 1}-0", "+"


@cache
def _reader(name: bytes, version: bytes) -> Callable[[bytes], Event]:
    return event_reader(name.decode(), int(version))


def _row(entry: Entry) -> tuple[str, ...]:
    event, cause = entry.event, _encode(entry.cause).decode() if entry.cause else ""
    data = _encode(event).decode()
    return event.stored_name, str(event.stored_version), str(entry.at), data, cause


def kind_of(stream: str) -> str:
    return stream.partition(":")[0]


def id_of(stream: str) -> str:
    return stream.partition(":")[2]


def only(kind: str, streams: Iterable[str]) -> list[str]:
    return [stream for stream in streams if kind_of(stream) == kind]
