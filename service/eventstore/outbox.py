"""The outbox records, for each queue, which streams have work due and when.

An append adds its stream in the same script, so no crash can store events and lose their work.
"""

import json
from bisect import insort
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from service.eventstore.due import MAKE_DUE
from service.eventstore.packs import VERSION_OF
from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import RedisCommand

MOST_TRIES = 5
# In the failures hash, "QUEUE STREAM" counts tries. Prefixed, it holds a dead letter's error.
_DEAD = "aside "
_NO_ANSWER = "The job killed or hung its worker."

# A lease only pushes the entry into the future, so work that is dropped falls due again.
_LEASE = """
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, stream in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], stream) end
return due
"""
# If the stream moved while the job ran, its entry stays, for the events that the job has not seen.
_SETTLE = f"""{VERSION_OF}{MAKE_DUE}
local due, failures, log, pack = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local stream, failure, version, again, now = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[5]
redis.call('HDEL', failures, failure, 'aside ' .. failure)
if version_of(log, pack) ~= version then make_due(due, now, stream)
elseif again == '' then redis.call('ZREM', due, stream)
else make_due(due, again, stream) end
"""
# A try counts as failed until it is settled, since one that kills its worker can't report back.
_BEGIN = """
local due, failures, stream, failure = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local tries = redis.call('HINCRBY', failures, failure, 1)
if tries >= tonumber(ARGV[3]) then
  redis.call('HSET', failures, 'aside ' .. failure, ARGV[4])
  redis.call('ZREM', due, stream)
end
return tries
"""
_ADD = f"{MAKE_DUE} make_due(KEYS[1], ARGV[1], ARGV[2], 'LT')"
_RETRY = f"""{MAKE_DUE}
make_due(KEYS[1], ARGV[3], ARGV[1])
redis.call('HDEL', KEYS[2], ARGV[2], 'aside ' .. ARGV[2])
"""
_PUT = f"""{MAKE_DUE}
for field, value in pairs(cjson.decode(ARGV[3])) do
  if (redis.call('HGET', KEYS[1], field) or '') ~= value then return 0 end
end
redis.call('HSET', KEYS[1], unpack(ARGV, 4))
make_due(KEYS[2], ARGV[2], ARGV[1])
return 1
"""
_REMOVE_IF = """
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  redis.call('ZREM', KEYS[1], ARGV[1])
end
"""


class Done(NamedTuple):
    version: int  # The job read the stream this far.
    again_at: int | None = None


class Outbox:
    def __init__(self, batcher: Batcher) -> None:
        self._one, self._many = batcher.one, batcher.many

    def lease(self, queue: str, tags: Sequence[str], now: int, until: int, most: int) -> list[str]:
        """Lease up to `most` due streams, from the first tags that have any."""
        leases: list[RedisCommand] = []
        for tag, count in zip(tags, self._counts(queue, tags, now), strict=True):
            if share := min(count, most):
                leases.append(("EVAL", _LEASE, 1, keys.due(tag, queue), now, until, share))
                most -= share
        return [stream.decode() for streams in self._many(leases) for stream in streams]

    def firsts(self, queues: Collection[str]) -> dict[str, list[tuple[int, str]]]:
        """Return for each queue the time and tag of each set's first entry, earliest first."""
        places = [(queue, tag) for queue in queues for tag in keys.TAGS]
        sets = (keys.due(tag, queue) for queue, tag in places)
        answers = self._many([("ZRANGE", each, 0, 0, "WITHSCORES") for each in sets])
        found: dict[str, list[tuple[int, str]]] = {queue: [] for queue in queues}
        for (queue, tag), first in zip(places, answers, strict=True):
            if first:
                insort(found[queue], (int(float(first[1])), tag))
        return found

    def pending(self, queue: str) -> list[str]:
        """Return every stream with unfinished work in a queue, leased or not."""
        found = self._many([("ZRANGE", keys.due(tag, queue), 0, -1) for tag in keys.TAGS])
        return [stream.decode() for streams in found for stream in streams]

    def settle(self, queue: str, done: Mapping[str, Done], now: int) -> None:
        settling = [
            _script(_SETTLE, queue, stream, version, "" if again_at is None else again_at, now)
            for stream, (version, again_at) in done.items()
        ]
        self._many(settling)

    def add(self, queue: str, streams: Iterable[str], at: int) -> None:
        """Make the streams due at a time, unless they are due sooner."""
        self._many([("EVAL", _ADD, 1, _due(queue, each), at, each) for each in streams])

    def put(
        self, queue: str, name: str, fields: Mapping[str, str], at: int, expected: Mapping[str, str]
    ) -> bool:
        """Write to a hash and add its work in one step, unless a field is not as `expected`."""
        touched, values = (keys.data(name), _due(queue, name)), chain(*fields.items())
        return bool(self._one("EVAL", _PUT, 2, *touched, name, at, json.dumps(expected), *values))

    def due_at(self, queue: str, name: str) -> int:
        return int(float(self._one("ZSCORE", _due(queue, name), name) or 0))

    def remove_if_due_at(self, queue: str, name: str, at: int) -> None:
        """Remove an entry, unless a later write has given it another time."""
        self._one("EVAL", _REMOVE_IF, 1, _due(queue, name), name, at)

    def backlog(self, queues: Collection[str], now: int) -> dict[str, tuple[int, int | None]]:
        """Return for each queue how many streams wait for a worker, and since when one has."""
        firsts = self.firsts(queues).items()
        since = {queue: at for queue, sets in firsts for at, _ in sets[:1] if at <= now}
        return {each: (sum(self._counts(each, keys.TAGS, now)), since.get(each)) for each in queues}

    def failures(self, queue: str, streams: Sequence[str]) -> dict[str, int]:
        """Return how many tries in a row have not succeeded for each stream."""
        counts = self._many([("HGET", *_failure(queue, stream)) for stream in streams])
        return {stream: int(count or 0) for stream, count in zip(streams, counts, strict=True)}

    def failing(self) -> Counter[str]:
        """Count the jobs that are being retried, by queue. A first try may still be running."""
        return Counter(
            field.partition(" ")[0]
            for field, tries in self._all_failures()
            if tries.isdigit() and int(tries) > 1
        )

    def begin(self, queue: str, streams: Iterable[str]) -> list[int]:
        """Count a try for each stream. If the last allowed try fails, it is a dead letter."""
        tries = [_script(_BEGIN, queue, each, MOST_TRIES, _NO_ANSWER) for each in streams]
        return self._many(tries)

    def forgive(self, queue: str, streams: Iterable[str]) -> None:
        places = (_failure(queue, stream) for stream in streams)
        self._many([("HDEL", key, field, _DEAD + field) for key, field in places])

    def retry(self, queue: str, streams: Iterable[str], at: int) -> None:
        """Add the streams again, with no tries counted."""
        self._many([_script(_RETRY, queue, stream, at) for stream in streams])

    def note_error(self, queue: str, stream: str, error: str) -> None:
        """Say why a stream became a dead letter."""
        key, field = _failure(queue, stream)
        self._one("HSET", key, _DEAD + field, error)

    def dead_letters(self) -> list[tuple[str, str, str]]:
        """Return the queue, stream and last error of each job that is no longer tried."""
        dead = (each for each in self._all_failures() if each[0].startswith(_DEAD))
        named = ((field.split(" ", 2), error) for field, error in dead)
        return sorted((queue, stream, error) for (_, queue, stream), error in named)

    def retry_dead_letters(self, now: int) -> int:
        jobs = self.dead_letters()
        for queue, stream, _ in jobs:
            self.retry(queue, [stream], now)
        return len(jobs)

    def _counts(self, queue: str, tags: Sequence[str], now: int) -> list[int]:
        return self._many([("ZCOUNT", keys.due(tag, queue), "-inf", now) for tag in tags])

    def _all_failures(self) -> list[tuple[str, str]]:
        found = self._many([("HGETALL", keys.failures(tag)) for tag in keys.TAGS])
        return [(field.decode(), value.decode()) for each in found for field, value in each.items()]


def _due(queue: str, stream: str) -> str:
    return keys.due(keys.tag_of(stream), queue)


def _failure(queue: str, stream: str) -> tuple[str, str]:
    """Return the key and field that count a stream's tries."""
    return keys.failures(keys.tag_of(stream)), f"{queue} {stream}"


def _script(script: str, queue: str, stream: str, *more: str | int) -> RedisCommand:
    failures, failure = _failure(queue, stream)
    touched = _due(queue, stream), failures, keys.log(stream), keys.pack(stream)
    return "EVAL", script, len(touched), *touched, stream, failure, *more
