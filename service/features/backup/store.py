"""A dump copies all that can't be rebuilt out of a store or into one, as text with no keys."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from msgspec import Struct

from service.eventstore.packs import FIELDS, Pack, Packs
from service.eventstore.streams import Streams
from service.features.accounts.store import NAMES, account_of
from service.features.boards.store import Boards
from service.features.clocks import store as clocks
from service.features.clocks.store import HEARTBEAT, Outages
from service.features.studies.store import Studies
from service.features.tournaments.store import TEXTS
from service.storage import keys
from service.storage.connection import Client, primaries
from service.storage.hashes import SERVER, Hashes
from service.storage.host import HOST

PAGE = 500
PART = 2**20  # After this many characters, a line of a backup takes no further entry or field.
# No Velodrome opens a format as high as this, whether or not it knows what `restoring` means.
_UNOPENABLE = 999_999
_FINISH = """
if redis.call('HGET', KEYS[1], 'restoring') ~= ARGV[1] then return 0 end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
return 1
"""

_OF_THE_SERVER = SERVER, HOST, HEARTBEAT
# Streams refer to these hashes.
_REFERRED_TO = (
    *(Boards.stream(""), Studies.stream("")),
    *(f"{each.kind}:" for each in TEXTS),
    account_of(""),
)

Item = TypeVar("Item")
Rows = Sequence[tuple[bytes, Mapping[bytes, bytes]]]


class Page(Struct, tag="stream", omit_defaults=True):
    """A page holds a stream's entries from version `after` + 1 on, each as it is stored."""

    name: str
    after: int
    entries: list[dict[str, str]]
    packed: bool = False  # A packed page is the whole stream.


class Fields(Struct, tag="hash"):
    name: str
    fields: dict[str, str]  # These may be only some of the hash.


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


@dataclass
class Dump:
    _redis: Client
    _packs: Packs
    _hashes: Hashes
    _streams: Streams

    def is_empty(self) -> bool:
        """Return whether the store holds only what a server leaves by merely starting."""
        streams = {*chain(*islice(self._streams.batches(), 2))} - {Outages.stream(clocks.SERVER)}
        return not streams and all(name in _OF_THE_SERVER for name in self.hash_names())

    def referring_hashes(self, now: int) -> Iterator[Fields]:
        # The heartbeat is read first, so a restored server counts the backup's time as an outage.
        yield Fields(HEARTBEAT, self._hashes.read(HEARTBEAT) or {"at": str(now)})
        names = (name for name in self.hash_names() if name not in (*_OF_THE_SERVER, NAMES))
        yield from self._whole(name for name in names if not name.startswith(_REFERRED_TO))

    def referred_hashes(self) -> Iterator[Fields]:
        for prefix in _REFERRED_TO:
            yield from self._whole(self.hash_names(prefix))
        yield from _in_parts(NAMES, self._redis.hscan_iter(keys.data(NAMES), count=PAGE))

    def pages(self, streams: Sequence[str]) -> Iterator[Page]:
        """Yield each stream as it was at one moment, so that it ends where some append did."""
        pipe = self._redis.pipeline(transaction=False)
        for stream in streams:
            pipe.xrange(keys.log(stream), "-", "+", PAGE)
        for stream, first in zip(streams, pipe.execute(), strict=True):
            yield from self._pages(stream, first)

    def _pages(self, stream: str, rows: Rows) -> Iterator[Page]:
        """Yield a stream's pages, although it may be packed or unpacked between any two reads."""
        after = 0
        while True:
            if rows:
                texts = ({k.decode(): v.decode() for k, v in row.items()} for _, row in rows)
                for entries in _by_size(texts, dict.values):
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
        return self._hashes.names(prefix)

    def _whole(self, names: Iterable[str]) -> Iterator[Fields]:
        """Yield each hash as it was at one moment."""
        for batch in in_batches(names, 100):
            pipe = self._redis.pipeline(transaction=False)
            for name in batch:
                pipe.hgetall(keys.data(name))
            for name, found in zip(batch, pipe.execute(), strict=True):
                yield from _in_parts(name, found.items())

    def begin_restore(self, attempt: str) -> None:
        """Shut the store, then clear it. Keys that aren't Velodrome's are left alone."""
        stamp = keys.data(SERVER)
        self._redis.hset(stamp, mapping={"format": _UNOPENABLE, "restoring": attempt})
        ours = (node.scan_iter(keys.key("??", "*"), count=1000) for node in primaries(self._redis))
        others = (key for key in chain(*ours) if key != stamp.encode())
        for batch in in_batches(others, PAGE):
            self._redis.unlink(*batch)

    def write(self, parts: Iterable[Page | Fields]) -> None:
        pipe, waiting = self._redis.pipeline(transaction=False), 0
        for part in parts:
            rows_of_text = [part.fields] if isinstance(part, Fields) else part.entries
            waiting += sum(len(value) for each in rows_of_text for value in each.values())
            if isinstance(part, Fields):
                pipe.hset(keys.data(part.name), mapping=part.fields)
            elif part.packed:  # It is packed at once, or a large store might not fit.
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
