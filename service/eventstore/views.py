"""Stored views, and the lists on which streams appear. All of it can be rebuilt."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress, product
from typing import Any

import msgspec

from domain.events import Json
from projections.views import TO_PACK, VIEW_FORMAT, Document, Projected
from service.eventstore.outbox import Outbox
from service.eventstore.packs import VERSION_OF, Packs
from service.eventstore.queues import VIEWS
from service.eventstore.streams import id_of, only
from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import Client, RedisCommand

# Each list is split by hash tag, so a view and its places on lists change in one step. The lists'
# keys are built in the script: they share the view's slot, which is all that a cluster asks.
# It signals the lists on which the stream's place has changed, and answers whether it is packed.
_WRITE = f"""{VERSION_OF}
local view, stream, prefix, version, listings = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local before = redis.call('HMGET', view, 'version', 'listings')
local stored = tonumber(before[1]) or 0
if stored > tonumber(version) and stored <= version_of(KEYS[2], KEYS[3]) then return 0 end
local lists = cjson.decode(listings)
local readable, old = pcall(cjson.decode, before[2])
local changed = {{}}
for name in pairs(readable and type(old) == 'table' and old or {{}}) do
  if not lists[name] and redis.call('ZREM', prefix .. name, stream) == 1 then
    table.insert(changed, name)
  end
end
for name, rank in pairs(lists) do
  if redis.call('ZADD', prefix .. name, 'CH', rank, stream) == 1 then
    table.insert(changed, name)
  end
end
redis.call('HSET', view, 'version', version, 'listings', listings, unpack(ARGV, 6))
if changed[1] then redis.pcall('PUBLISH', ARGV[5], table.concat(changed, ' ') .. ' ' .. stream) end
return redis.call('EXISTS', KEYS[3])
"""
# ARGV[4] is the version of the pack that was found not to claim the place, or 0.
_STRAY = f"""{VERSION_OF}
if redis.call('EXISTS', KEYS[4]) == 1 and version_of(KEYS[3], KEYS[4]) ~= tonumber(ARGV[4]) then
  return 0
end
local readable, lists = pcall(cjson.decode, redis.call('HGET', KEYS[2], 'listings'))
if readable and type(lists) == 'table' and lists[ARGV[2]] then return 0 end
if ARGV[3] == 'remove' then return redis.call('ZREM', KEYS[1], ARGV[1]) end
return redis.call('ZSCORE', KEYS[1], ARGV[1]) and 1 or 0
"""
_ON_BOTH = "return redis.call('ZINTER', 2, KEYS[1], KEYS[2], 'WITHSCORES')"
_PROGRESS = f"""{VERSION_OF}
local packed = redis.call('EXISTS', KEYS[4]) == 1 and version_of(KEYS[3], KEYS[4])
local version = packed or tonumber(redis.call('HGET', KEYS[1], 'version')) or 0
return {{version, redis.call('ZSCORE', KEYS[2], ARGV[1])}}
"""
_encode = msgspec.json.encode


class ViewStore:
    def __init__(self, client: Client, batcher: Batcher, packs: Packs, outbox: Outbox) -> None:
        self._redis, self._batcher, self._packs, self._outbox = client, batcher, packs, outbox
        self.unpacked: list[str] = []  # A pack leaves these documents out, to be made on reading.

    def write(self, views: Mapping[str, Projected]) -> None:
        """Write each stream's views whole, unless newer ones are there."""
        packed = self._batcher.many([_writing(*each) for each in views.items()])
        for stream in compress(views, packed):
            self.pack(stream)

    def pack(self, stream: str) -> bool:
        """Pack a stream with its views, or return False if those are behind or damaged."""
        return self._packs.pack(stream, without=self.unpacked)

    def current(self, streams: Sequence[str], *documents: Document[Any]) -> list[list[Any] | None]:
        """Return each stream's documents, or None where they are behind or damaged."""
        names, asked = [each.name for each in documents], list[RedisCommand]()
        for stream in streams:
            asked.append(("XLEN", keys.log(stream)))
            asked.append(("HMGET", keys.view(stream), "version", "shape", *names))
        answers = self._batcher.many(asked)
        lengths, rows, found = answers[::2], answers[1::2], list[list[Any] | None]()
        packs = self._packs.read([s for s, n in zip(streams, lengths, strict=True) if not n])
        for stream, length, (version, format_, *fields) in zip(streams, lengths, rows, strict=True):
            if (pack := packs.get(stream)) and pack.view_format == VIEW_FORMAT:
                found.append(_decoded(map(pack.documents.get, names), documents))
            elif (version, format_) == (b"%d" % length, b"%d" % VIEW_FORMAT):
                found.append(_decoded(map(_inflate, fields), documents))
            else:
                found.append(None)
        return found

    def listed(
        self, name: str, limit: int, before: tuple[int, str] | None = None
    ) -> list[tuple[int, str]]:
        """Return a page of a list as (rank, stream), highest first."""
        pipe, top = self._redis.pipeline(transaction=False), f"({before[0]}" if before else "+inf"
        for tag in keys.TAGS:
            key = keys.listing(tag, name)
            pipe.zrevrangebyscore(key, top, "-inf", 0, limit, withscores=True)
            if before:
                pipe.zrangebyscore(key, before[0], before[0], withscores=True)
        found = ((int(rank), stream.decode()) for stream, rank in chain(*pipe.execute()))
        return sorted((each for each in found if not before or each < before), reverse=True)[:limit]

    def possibly_on(self, kind: str, *names: str) -> list[str]:
        """Return the ids on some lists, and those that may be once their views have caught up."""
        # The outbox is read first, since a worker lists a stream before it takes it out of that.
        behind = only(kind, self._outbox.pending(VIEWS))
        return [*map(id_of, dict.fromkeys([*behind, *self.lowest(names, 2**31)]))]

    def lowest(self, names: Sequence[str], limit: int) -> list[str]:
        """Return the streams at the foot of some lists, lowest first."""
        return [stream for _, stream in self.lowest_ranks(names, limit)]

    def lowest_ranks(self, names: Sequence[str], limit: int) -> list[tuple[int, str]]:
        pipe = self._redis.pipeline(transaction=False)
        for tag, name in product(keys.TAGS, names):
            pipe.zrange(keys.listing(tag, name), 0, limit - 1, withscores=True)
        found = ((int(rank), stream.decode()) for stream, rank in chain(*pipe.execute()))
        return sorted(found)[:limit]

    def on_both(self, one: str, other: str) -> list[str]:
        """Return the streams on both lists, highest first. It costs as much as the shorter list."""
        pairs = ((keys.listing(tag, one), keys.listing(tag, other)) for tag in keys.TAGS)
        parts = self._batcher.many([("EVAL", _ON_BOTH, 2, *pair) for pair in pairs])
        flat = [*chain(*parts)]
        found = sorted(zip(map(float, flat[1::2]), map(bytes.decode, flat[::2]), strict=True))
        return [stream for _, stream in reversed(found)]

    def has(self, name: str, stream: str) -> bool:
        return bool(self._batcher.one("ZSCORE", keys.listing(keys.tag_of(stream), name), stream))

    def size(self, name: str) -> int:
        return sum(self._batcher.many([("ZCARD", keys.listing(tag, name)) for tag in keys.TAGS]))

    def progress(self, stream: str) -> tuple[int, bool]:
        """Return the stored views' version, and whether a worker is due to update them."""
        outbox = keys.due(keys.tag_of(stream), VIEWS)
        touched = keys.view(stream), outbox, keys.log(stream), keys.pack(stream)
        version, due = self._redis.eval(_PROGRESS, 4, *touched, stream)
        return version, bool(due)

    def differences(self, stream: str, views: Projected) -> list[str]:
        """Return the names of the stored fields that differ from `views`."""
        listings, documents = dict(views.listings), dict(views.documents)
        if pack := self._packs.read([stream]).get(stream):
            marks = {"version": b"%d" % pack.version, "shape": b"%d" % pack.view_format}
            stored: Json = pack.documents | marks | {"listings": _encode(pack.listings)}
            listings.pop(TO_PACK, None)
            documents = {k: v for k, v in documents.items() if k not in self.unpacked}
        else:
            found = self._redis.hgetall(keys.view(stream)).items()
            stored = {k.decode(): _inflate(v) if k.decode() in documents else v for k, v in found}
        tag = keys.tag_of(stream)
        ranks = self._batcher.many([("ZSCORE", keys.listing(tag, n), stream) for n in listings])
        same = {
            "version": stored.get("version") == b"%d" % views.version,
            "shape": stored.get("shape") == b"%d" % VIEW_FORMAT,
            "lists": stored.get("listings") == _encode(listings) and ranks == [*listings.values()],
        } | {name: stored.get(name) == _encode(each) for name, each in documents.items()}
        return [name for name, matches in same.items() if not matches]

    def strays(self, *, remove: bool) -> list[tuple[str, str]]:
        """Find the places, as (list, stream), that the stream's view doesn't claim."""
        action, found = "remove" if remove else "find", []
        for key in self._redis.scan_iter(keys.listing("*", "*"), 1000):
            name = key.decode().split(":view:list:", 1)[1]
            for member, _ in self._redis.zscan_iter(key, count=500):
                stream = member.decode()
                pack = self._packs.read([stream]).get(stream)
                if pack and name in pack.listings:
                    continue
                touched = key, keys.view(stream), keys.log(stream), keys.pack(stream)
                values = stream, name, action, pack.version if pack else 0
                if self._redis.eval(_STRAY, 4, *touched, *values):
                    found.append((name, stream))
        return found


def _writing(stream: str, views: Projected) -> RedisCommand:
    touched = keys.view(stream), keys.log(stream), keys.pack(stream)
    prefix = keys.listing(keys.tag_of(stream), "")
    values = stream, prefix, views.version, _encode(views.listings), keys.CHANNEL
    fields: list[str | bytes] = []
    for name, document in views.documents.items():
        fields += name, zlib.compress(_encode(document), zlib.Z_BEST_SPEED)
    return "EVAL", _WRITE, 3, *touched, *values, *fields, "shape", VIEW_FORMAT


def _decoded(
    written: Iterable[bytes | None], documents: Sequence[Document[Any]]
) -> list[Any] | None:
    pairs = zip(written, documents, strict=True)
    try:
        return [msgspec.json.decode(each or b"", type=document.type) for each, document in pairs]
    except msgspec.DecodeError:
        return None


def _inflate(compressed: bytes | None) -> bytes | None:
    try:
        return zlib.decompress(compressed or b"")
    except zlib.error:
        return None
