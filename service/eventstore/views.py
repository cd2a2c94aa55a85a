"""Stored views, and the lists on which streams appear. All of it can be rebuilt."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import chain, product
from typing import Any

import msgspec

from projections.views import VIEW_FORMAT, Document, Projected
from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import Client, RedisCommand

# Each list is split by hash tag, so a view and its places on lists change in one step. The lists'
# keys are built in the script: they share the view's slot, which is all that a cluster asks.
# It signals the lists on which the stream's place has changed.
_WRITE = """
local view, stream, prefix, version, listings = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local before = redis.call('HMGET', view, 'version', 'listings')
local stored = tonumber(before[1]) or 0
if stored > tonumber(version) and stored <= redis.call('XLEN', KEYS[2]) then return end
local lists = cjson.decode(listings)
local readable, old = pcall(cjson.decode, before[2])
local changed = {}
for name in pairs(readable and type(old) == 'table' and old or {}) do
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
"""
_STRAY = """
local readable, lists = pcall(cjson.decode, redis.call('HGET', KEYS[2], 'listings'))
if readable and type(lists) == 'table' and lists[ARGV[2]] then return 0 end
if ARGV[3] == 'remove' then return redis.call('ZREM', KEYS[1], ARGV[1]) end
return redis.call('ZSCORE', KEYS[1], ARGV[1]) and 1 or 0
"""
_ON_BOTH = "return redis.call('ZINTER', 2, KEYS[1], KEYS[2], 'WITHSCORES')"
_PROGRESS = """
local version = tonumber(redis.call('HGET', KEYS[1], 'version')) or 0
return {version, redis.call('ZSCORE', KEYS[2], ARGV[1])}
"""
_encode = msgspec.json.encode


class ViewStore:
    def __init__(self, client: Client, batcher: Batcher) -> None:
        self._redis, self._batcher = client, batcher

    def write(self, views: Mapping[str, Projected]) -> None:
        """Write each stream's views whole, unless newer ones are there."""
        self._batcher.many([_writing(*each) for each in views.items()])

    def current(self, streams: Sequence[str], *documents: Document[Any]) -> list[list[Any] | None]:
        """Each stream's documents, or None where they are behind or damaged."""
        names, asked = [each.name for each in documents], list[RedisCommand]()
        for stream in streams:
            asked.append(("XLEN", keys.log(stream)))
            asked.append(("HMGET", keys.view(stream), "version", "shape", *names))
        answers = self._batcher.many(asked)
        return [
            _unpack(packed, documents)
            if all(packed) and (version, format_) == (b"%d" % length, b"%d" % VIEW_FORMAT)
            else None
            for length, (version, format_, *packed) in zip(answers[::2], answers[1::2], strict=True)
        ]

    def listed(
        self, name: str, limit: int, before: tuple[int, str] | None = None
    ) -> list[tuple[int, str]]:
        """A page of a list as (rank, stream), highest first."""
        pipe, top = self._redis.pipeline(transaction=False), f"({before[0]}" if before else "+inf"
        for tag in keys.TAGS:
            key = keys.listing(tag, name)
            pipe.zrevrangebyscore(key, top, "-inf", 0, limit, withscores=True)
            if before:
                pipe.zrangebyscore(key, before[0], before[0], withscores=True)
        found = ((int(rank), stream.decode()) for stream, rank in chain(*pipe.execute()))
        return sorted((each for each in found if not before or each < before), reverse=True)[:limit]

    def lowest(self, names: Sequence[str], limit: int) -> list[str]:
        """The streams at the foot of some lists, lowest first."""
        pipe = self._redis.pipeline(transaction=False)
        for tag, name in product(keys.TAGS, names):
            pipe.zrange(keys.listing(tag, name), 0, limit - 1, withscores=True)
        found = sorted((rank, stream.decode()) for stream, rank in chain(*pipe.execute()))
        return [stream for _, stream in found[:limit]]

    def on_both(self, one: str, other: str) -> list[str]:
        """The streams that are on two lists, highest first. It costs as much as the shorter."""
        pairs = ((keys.listing(tag, one), keys.listing(tag, other)) for tag in keys.TAGS)
        parts = self._batcher.many([("EVAL", _ON_BOTH, 2, *pair) for pair in pairs])
        flat = [*chain(*parts)]
        found = sorted(zip(map(float, flat[1::2]), map(bytes.decode, flat[::2]), strict=True))
        return [stream for _, stream in reversed(found)]

    def has(self, name: str, stream: str) -> bool:
        return bool(self._batcher.one("ZSCORE", keys.listing(keys.tag_of(stream), name), stream))

    def size(self, name: str) -> int:
        return sum(self._batcher.many([("ZCARD", keys.listing(tag, name)) for tag in keys.TAGS]))

    def progress(self, stream: str, queue: str) -> tuple[int, bool]:
        """The stored views' version, and whether the outbox has the stream for a queue."""
        outbox = keys.due(keys.tag_of(stream), queue)
        version, due = self._redis.eval(_PROGRESS, 2, keys.view(stream), outbox, stream)
        return version, bool(due)

    def differences(self, stream: str, views: Projected) -> list[str]:
        """The stored fields that differ from `views`."""
        pipe = self._redis.pipeline(transaction=False)
        pipe.hgetall(keys.view(stream))
        for name in views.listings:
            pipe.zscore(keys.listing(keys.tag_of(stream), name), stream)
        stored, *ranks = pipe.execute()
        same = {
            "version": stored.get(b"version") == b"%d" % views.version,
            "shape": stored.get(b"shape") == b"%d" % VIEW_FORMAT,
            "lists": stored.get(b"listings") == _encode(views.listings)
            and ranks == list(views.listings.values()),
        } | {
            name: _inflate(stored.get(name.encode(), b"")) == _encode(doc)
            for name, doc in views.documents.items()
        }
        return [name for name, matches in same.items() if not matches]

    def strays(self, *, remove: bool) -> list[tuple[str, str]]:
        """Places on lists, as (list, stream), that the stream's view doesn't claim."""
        action, found = "remove" if remove else "find", []
        for key in self._redis.scan_iter(keys.listing("*", "*"), 1000):
            name = key.decode().split(":view:list:", 1)[1]
            for member, _ in self._redis.zscan_iter(key, count=500):
                stream = member.decode()
                if self._redis.eval(_STRAY, 2, key, keys.view(stream), stream, name, action):
                    found.append((name, stream))
        return found


def _writing(stream: str, views: Projected) -> RedisCommand:
    prefix = keys.listing(keys.tag_of(stream), "")
    values: list[str | bytes | int] = [
        stream,
        prefix,
        views.version,
        _encode(views.listings),
        keys.CHANNEL,
    ]
    for name, document in views.documents.items():
        values += name, zlib.compress(_encode(document))
    return "EVAL", _WRITE, 2, keys.view(stream), keys.log(stream), *values, "shape", VIEW_FORMAT


def _unpack(packed: Sequence[bytes], documents: Sequence[Document[Any]]) -> list[Any] | None:
    try:
        return [
            msgspec.json.decode(zlib.decompress(each), type=document.type)
            for each, document in zip(packed, documents, strict=True)
        ]
    except (zlib.error, msgspec.DecodeError):
        return None


def _inflate(packed: bytes) -> bytes | None:
    try:
        return zlib.decompress(packed)
    except zlib.error:
        return None
