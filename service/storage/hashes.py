"""These hashes live outside the streams, so that what they hold can be changed and erased."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

import msgspec

from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import Client, primaries

T = TypeVar("T")

SERVER = "server"  # This hash holds the store's format and secret.

_CLAIM = """
for i = 2, #ARGV do
  local owner = redis.call('HGET', KEYS[1], ARGV[i])
  if owner and owner ~= ARGV[1] then return 0 end
end
for i = 2, #ARGV do redis.call('HSET', KEYS[1], ARGV[i], ARGV[1]) end
return 1
"""
_RELEASE = """
for i = 2, #ARGV do
  if redis.call('HGET', KEYS[1], ARGV[i]) == ARGV[1] then redis.call('HDEL', KEYS[1], ARGV[i]) end
end
"""
_UPDATE = """
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
"""
_PUT_IN_MEMORY = """
redis.set_repl(redis.REPL_REPLICA)
redis.call('HSET', KEYS[1], unpack(ARGV))
"""
_SWAP = """
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1
"""


class Hashes:
    def __init__(self, client: Client, batcher: Batcher) -> None:
        self._redis, self._batcher = client, batcher

    def read(self, name: str) -> dict[str, str]:
        return {k.decode(): v.decode() for k, v in self._redis.hgetall(keys.data(name)).items()}

    def names(self, prefix: str = "") -> Iterator[str]:
        """Yield the name of every hash that begins so. It walks the whole store."""
        for node in primaries(self._redis):
            for key in node.scan_iter(keys.key("??", f"data:{prefix}*"), count=1000):
                yield key.decode().partition(":data:")[2]

    def get(self, name: str, *fields: str) -> list[str | None]:
        values = self._batcher.one("HMGET", keys.data(name), *fields)
        return [value and value.decode() for value in values]

    def size(self, name: str) -> int:
        return int(self._batcher.one("HLEN", keys.data(name)))

    def gather(self, names: Sequence[str], field: str) -> list[str | None]:
        """Return one field from each of many hashes."""
        return self.pick((name, field) for name in names)

    def pick(self, places: Iterable[tuple[str, str]]) -> list[str | None]:
        """Return a field from each of many hashes, given the name of each hash and its field."""
        found = self._batcher.many([("HGET", keys.data(name), field) for name, field in places])
        return [value and value.decode() for value in found]

    def rows(self, names: Sequence[str], *fields: str) -> list[list[str | None]]:
        found = self._batcher.many([("HMGET", keys.data(name), *fields) for name in names])
        return [[value and value.decode() for value in values] for values in found]

    def put(self, name: str, fields: Mapping[str, str]) -> None:
        self._redis.hset(keys.data(name), mapping=fields)

    def put_in_memory(self, name: str, fields: Mapping[str, str]) -> None:
        """Set fields without writing to disk. Replicas get them, but a restart may undo them."""
        self._redis.eval(_PUT_IN_MEMORY, 1, keys.data(name), *chain(*fields.items()))

    def sample(self, name: str, count: int) -> list[str]:
        """Return the names of up to `count` fields, picked at random."""
        return [field.decode() for field in self._redis.hrandfield(keys.data(name), count)]

    def update(self, name: str, fields: Mapping[str, str]) -> None:
        """Set fields as `put` does, but never bring back a hash that was erased meanwhile."""
        self._redis.eval(_UPDATE, 1, keys.data(name), *chain(*fields.items()))

    def swap(self, name: str, field: str, old: str | None, new: str) -> bool:
        """Update a field only if it still holds `old`."""
        return bool(self._redis.eval(_SWAP, 1, keys.data(name), field, old or "", new))

    def claim(self, name: str, fields: Iterable[str], owner: str) -> bool:
        """Set every field to `owner`, or none if another owner holds one."""
        return bool(self._redis.eval(_CLAIM, 1, keys.data(name), owner, *fields))

    def release(self, name: str, fields: Iterable[str], owner: str) -> None:
        self._redis.eval(_RELEASE, 1, keys.data(name), owner, *fields)

    def drop(self, name: str, *fields: str) -> None:
        if fields:
            self._redis.hdel(keys.data(name), *fields)

    def erase(self, name: str) -> None:
        self._redis.delete(keys.data(name))


@dataclass(frozen=True)
class JsonHash(Generic[T]):
    """This is one hash, in which every field holds a value of one type as JSON."""

    _hashes: Hashes
    _name: str
    _kind: type[T]

    def get(self, field: str) -> T | None:
        [stored] = self._hashes.get(self._name, field)
        return self._decoded(stored) if stored else None

    def all(self) -> dict[str, T]:
        return {field: self._decoded(each) for field, each in self._hashes.read(self._name).items()}

    def size(self) -> int:
        return self._hashes.size(self._name)

    def sample(self, count: int) -> list[str]:
        return self._hashes.sample(self._name, count)

    def put(self, field: str, value: T) -> None:
        self._hashes.put(self._name, {field: as_json(value)})

    def swap(self, field: str, old: T, new: T) -> bool:
        """Replace a value, unless it has changed or gone meanwhile."""
        [stored] = self._hashes.get(self._name, field)
        same = bool(stored and self._decoded(stored) == old)
        return same and self._hashes.swap(self._name, field, stored, as_json(new))

    def drop(self, *fields: str) -> None:
        self._hashes.drop(self._name, *fields)

    def erase(self) -> None:
        self._hashes.erase(self._name)

    def _decoded(self, stored: str) -> T:
        return msgspec.json.decode(stored, type=self._kind)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
