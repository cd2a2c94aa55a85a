"""All that can't be rebuilt, as plain text with no keys in it: out of a store, and into one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from service.eventstore.packs import FIELDS, Pack, Packs
from service.storage import keys
from service.storage.connection import Client, primaries
from service.storage.hashes import SERVER

PAGE = 500
PART = 2**20  # characters, after which a line of a backup takes no further entry or field
# No Velodrome opens a format as high as this, whether or not it knows what `restoring` means.
_UNOPENABLE = 999_999
_FINISH = """
if redis.call('HGET', KEYS[1], 'restoring') ~= ARGV[1] then return 0 end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
return 1
"""

Item = TypeVar("Item")
Rows = Sequence[tuple[bytes, Mapping[bytes, bytes]]]


class Page(Struct, tag="stream", omit_defaults=True):
    """A stream's entries from version `after` + 1 on, each as it is stored."""

    name: str
    after: int
    entries: list[dict[str, str]]
    packed: bool = False  # then it is the whole stream


class Fields(Struct, tag="hash"):
    """Some or all of a hash."""

    name: str
    fields: dict[str, str]


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Dump:
    def __init__(self, client: Client, packs: Packs) -> None:
        self._redis, self._packs = client, packs

    def pages(self, streams: Sequence[str]) -> Iterator[Page]:
        """Each stream as it was at one moment, so it ends where some append did."""
        pipe = self._redis.pipeline(transaction=False)
        for stream in streams:
            pipe.xrange(keys.log(stream), "-", "+", PAGE)
        for stream, first in zip(streams, pipe.execute(), strict=True):
            yield from self._pages(stream, first)

    def _pages(self, stream: str, rows: Rows) -> Iterator[Page]:
        """It may be packed or unpacked between any two reads."""
        after = 0
        while True:
            if rows:
                for entries in _by_size((_text(row) for _, row in rows), dict.values):
                    yield Page(stream, after, entries)
                    after += len(entries)
                if len(rows) < PAGE:
                    return
            elif isinstance(found := self._packs.or_length(stream), Pack):
                rest = [dict(zip(FIELDS, map(bytes.decode, r), strict=True)) for r in found.rows()]
                yield Page(stream, after, rest[after:], packed=not after)
                return
            elif found <= after:
                return
            rows = self._redis.xrange(keys.log(stream), f"{after + 1}-0", "+", PAGE)

    def hash_names(self, prefix: str = "") -> Iterator[str]:
        for key in self._scan(keys.key("??", f"data:{prefix}*")):
            yield key.decode().partition(":data:")[2]

    def hashes(self, names: Iterable[str]) -> Iterator[Fields]:
        """Each as it was at one moment."""
        for batch in in_batches(names, 100):
            pipe = self._redis.pipeline(transaction=False)
            for name in batch:
                pipe.hgetall(keys.data(name))
            for name, found in zip(batch, pipe.execute(), strict=True):
                yield from _in_parts(name, found.items())

    def large_hash(self, name: str) -> Iterator[Fields]:
        return _in_parts(name, self._redis.hscan_iter(keys.data(name), count=PAGE))

    def begin_restore(self, attempt: str) -> None:
        """Shut the store, then clear it. Keys that aren't Velodrome's are left alone."""
        stamp = keys.data(SERVER)
        self._redis.hset(stamp, mapping={"format": _UNOPENABLE, "restoring": attempt})
        others = (key for key in self._scan(keys.key("??", "*")) if key != stamp.encode())
        for batch in in_batches(others, PAGE):
            self._redis.unlink(*batch)

    def write(self, parts: Iterable[Page | Fields]) -> None:
        pipe, waiting = self._redis.pipeline(transaction=False), 0
        for part in parts:
            rows_of_text = [part.fields] if isinstance(part, Fields) else part.entries
            waiting += sum(len(value) for each in rows_of_text for value in each.values())
            if isinstance(part, Fields):
                pipe.hset(keys.data(part.name), mapping=part.fields)
            elif part.packed:  # at once, or a large store would not fit where it came from
                rows = [[entry[field].encode() for field in FIELDS] for entry in part.entries]
                pipe.zadd(keys.logs(keys.tag_of(part.name)), {part.name: 0})
                pipe.set(keys.pack(part.name), Pack.of(rows).encode())
            else:
                pipe.zadd(keys.logs(keys.tag_of(part.name)), {part.name: 0})
                for version, entry in enumerate(part.entries, start=part.after + 1):
                    pipe.xadd(keys.log(part.name), entry, id=f"{version}-0")
            if len(pipe) >= PAGE or waiting >= PART:
                pipe.execute()
                waiting = 0
        pipe.execute()

    def finish_restore(self, attempt: str, stamp: Mapping[str, str]) -> bool:
        """Open the store again, unless another restore has taken it over."""
        values = (part for pair in stamp.items() for part in pair)
        return bool(self._redis.eval(_FINISH, 1, keys.data(SERVER), attempt, *values))

    def _scan(self, pattern: str) -> Iterator[bytes]:
        for node in primaries(self._redis):
            yield from node.scan_iter(pattern, count=1000)


def _text(stored: Mapping[bytes, bytes]) -> dict[str, str]:
    return {field.decode(): value.decode() for field, value in stored.items()}


def _in_parts(name: str, fields: Iterable[tuple[bytes, bytes]]) -> Iterator[Fields]:
    decoded = ((field.decode(), value.decode()) for field, value in fields)
    return (Fields(name, dict(part)) for part in _by_size(decoded, iter))


def _by_size(items: Iterable[Item], texts: Callable[[Item], Iterable[str]]) -> Iterator[list[Item]]:
    """Yield batches that end at `PAGE` items, or with the item that takes them past `PART`."""
    batch, size = list[Item](), 0
    for item in items:
        batch.append(item)
        size += sum(map(len, texts(item)))
        if len(batch) == PAGE or size >= PART:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
