"""Event streams: the only truth about play."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from domain.events import read_event
from domain.log import Cause, Entry
from service.storage import keys
from service.storage.connection import Client

# A Lua error undoes nothing, so the one check comes before any write. XADD would accept a gap.
_APPEND = """
local log, index = KEYS[1], KEYS[2]
local stream, version, channel = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('XLEN', log) ~= version then return 0 end
if version == 0 then redis.call('ZADD', index, 0, stream) end
for i = #KEYS + 2, #ARGV, 5 do
  version = version + 1
  redis.call('XADD', log, version .. '-0', 'type', ARGV[i], 'v', ARGV[i + 1],
             'at', ARGV[i + 2], 'data', ARGV[i + 3], 'cause', ARGV[i + 4])
end
for i = 3, #KEYS do redis.call('ZADD', KEYS[i], ARGV[i + 1], stream) end
redis.call('PUBLISH', channel, stream)
return 1
"""
_encode = msgspec.json.encode
_read_cause = msgspec.json.Decoder(Cause).decode


class Streams:
    def __init__(self, client: Client) -> None:
        self._redis = client

    def append(self, stream: str, entries: Sequence[Entry], marks: Mapping[str, int]) -> bool:
        """Store entries and mark the work that they cause, unless another writer came first."""
        tag = keys.tag_of(stream)
        touched = [keys.log(stream), keys.logs(tag), *(keys.due(tag, lane) for lane in marks)]
        values: list[object] = [stream, entries[0].version - 1, keys.CHANNEL, *marks.values()]
        for entry in entries:
            event, cause = entry.event, _encode(entry.cause) if entry.cause else b""
            values += [event.stored_name, event.stored_version, entry.at, _encode(event), cause]
        return bool(self._redis.eval(_APPEND, len(touched), *touched, *values))

    def read(self, stream: str, after: int = 0, limit: int | None = None) -> list[Entry]:
        rows = self._redis.xrange(keys.log(stream), f"{after + 1}-0", "+", limit)
        return [
            Entry(
                version,
                int(row[b"at"]),
                read_event(row[b"type"].decode(), int(row[b"v"]), row[b"data"]),
                _read_cause(row[b"cause"]) if row[b"cause"] else None,
            )
            for version, (_, row) in enumerate(rows, start=after + 1)
        ]

    def count(self) -> int:
        return sum(self._redis.zcard(keys.logs(tag)) for tag in keys.TAGS)

    def batches(self, size: int = 100) -> Iterator[list[str]]:
        """Every stream's name, a few at a time."""
        for tag in keys.TAGS:
            after = b"-"
            while names := self._redis.zrangebylex(keys.logs(tag), after, "+", 0, size):
                yield [name.decode() for name in names]
                after = b"(" + names[-1]
