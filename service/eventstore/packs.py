"""A pack is a stream that has ended, with its views, as one compressed value.

A stream is either a log or a pack, and one script turns each into the other.
"""

import zlib
from collections.abc import Sequence
from importlib.resources import files

import msgspec
from msgspec import Raw, Struct
from zstandard import ZstdCompressionDict, ZstdCompressor, ZstdDecompressor

from projections.views import TO_PACK, VIEW_FORMAT
from service.eventstore.due import MAKE_DUE
from service.eventstore.queues import VIEWS
from service.storage import keys
from service.storage.batching import Batcher

Row = Sequence[bytes]  # A row has an entry's values, as the log holds them.
FIELDS = "type", "v", "at", "data", "cause"
_DIGITS = 8  # A pack begins with its version, so that a script can read that.
# This holds what games share, such as their boards. No pack can be read without these very bytes.
DICTIONARY = ZstdCompressionDict(files(__package__).joinpath("packs.dict").read_bytes())
_LEVEL = 10  # A tenth more could be saved, but it would take five times as long.

# Other scripts include this function, which finds the version of a log or a pack.
VERSION_OF = f"""
local function version_of(log, pack)
  local length = redis.call('XLEN', log)
  return length > 0 and length or tonumber(redis.call('GETRANGE', pack, 0, {_DIGITS - 1})) or 0
end
"""
_PACK_OR_LENGTH = "return redis.call('GET', KEYS[1]) or redis.call('XLEN', KEYS[2])"
_PACK = f"""{VERSION_OF}
local log, pack, view = KEYS[1], KEYS[2], KEYS[3]
local stream, prefix, version = ARGV[1], ARGV[2], ARGV[3]
if version_of(log, pack) ~= tonumber(version) then return 0 end
if redis.call('HGET', view, 'version') ~= version then return 0 end
redis.call('SET', pack, ARGV[4])
redis.call('DEL', log, view)
for i = 5, #ARGV do redis.call('ZREM', prefix .. ARGV[i], stream) end
return 1
"""
# The views come back only as places on lists, and as work for whoever projects them.
_UNPACK = f"""{MAKE_DUE}
local log, pack, view, due = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
if redis.call('GET', pack) ~= ARGV[2] then return end
redis.call('HSETNX', view, 'listings', ARGV[4])
for version, entry in ipairs(cmsgpack.unpack(ARGV[3])) do
  redis.call('XADD', log, version .. '-0', 'type', entry[1], 'v', entry[2],
             'at', entry[3], 'data', entry[4], 'cause', entry[5])
end
make_due(due, ARGV[5], ARGV[1])
redis.call('DEL', pack)
"""


class Pack(Struct, frozen=True, array_like=True):
    version: int
    view_format: int
    listings: dict[str, int]
    documents: dict[str, bytes]  # Each is JSON.
    columns: Raw  # The entries go field by field, since like values side by side compress best.

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Pack":
        """Make a pack that holds the events alone. Its views are added when it is stored."""
        return cls(len(rows), 0, {}, {}, Raw(msgspec.msgpack.encode([*zip(*rows, strict=True)])))

    @classmethod
    def decode(cls, value: bytes) -> "Pack":
        plain = ZstdDecompressor(DICTIONARY).decompress(value[_DIGITS:])
        return msgspec.msgpack.decode(plain, type=cls)

    def encode(self) -> bytes:
        compressor = ZstdCompressor(_LEVEL, DICTIONARY, write_checksum=True)
        return b"%0*d" % (_DIGITS, self.version) + compressor.compress(msgspec.msgpack.encode(self))

    def rows(self) -> list[Row]:
        return [*zip(*msgspec.msgpack.decode(self.columns), strict=True)]


class Packs:
    def __init__(self, batcher: Batcher) -> None:
        self._batcher = batcher

    def read(self, streams: Sequence[str]) -> dict[str, Pack]:
        found = self._batcher.many([("GET", keys.pack(stream)) for stream in streams])
        return {s: Pack.decode(value) for s, value in zip(streams, found, strict=True) if value}

    def or_length(self, stream: str) -> Pack | int:
        """Return the stream's pack or else its log's length, as they were at one moment."""
        found = self._batcher.one("EVAL", _PACK_OR_LENGTH, 2, keys.pack(stream), keys.log(stream))
        return found if isinstance(found, int) else Pack.decode(found)

    def pack(self, stream: str, without: Sequence[str]) -> bool:
        """Pack a stream with its stored views, but for the documents named, if those are current.

        A stream that is packed already takes in the views that were written for it since.
        """
        log, pack, view = keys.log(stream), keys.pack(stream), keys.view(stream)
        rows, value, stored = self._batcher.many(
            [("XRANGE", log, "-", "+"), ("GET", pack), ("HGETALL", view)]
        )
        old = Pack.decode(value) if value else Pack.of(rows)
        fields = {name.decode(): each for name, each in stored.items()}
        version, format_ = fields.pop("version", None), fields.pop("shape", None)
        if (version, format_) != (b"%d" % old.version, b"%d" % VIEW_FORMAT):
            return False
        try:
            listings = msgspec.json.decode(fields.pop("listings"))
            kept = {name: zlib.decompress(fields[name]) for name in sorted(fields.keys() - without)}
        except (KeyError, zlib.error, msgspec.DecodeError):
            return False
        listings.pop(TO_PACK, None)
        new = Pack(old.version, VIEW_FORMAT, listings, kept, old.columns)
        left = TO_PACK, *(old.listings.keys() - listings)
        values = stream, keys.listing(keys.tag_of(stream), ""), new.version, new.encode(), *left
        return bool(self._batcher.one("EVAL", _PACK, 3, log, pack, view, *values))

    def unpack(self, stream: str, now: int) -> None:
        if value := self._batcher.one("GET", keys.pack(stream)):
            pack, due = Pack.decode(value), keys.due(keys.tag_of(stream), VIEWS)
            rows = msgspec.msgpack.encode([[*map(bytes.decode, row)] for row in pack.rows()])
            touched = keys.log(stream), keys.pack(stream), keys.view(stream), due
            listings = msgspec.json.encode(pack.listings)
            self._batcher.one("EVAL", _UNPACK, 4, *touched, stream, value, rows, listings, now)
