"""Marks say which streams have work due, and when. They are the outbox."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import RedisCommand

MOST_TRIES = 5
_ASIDE = "aside "  # before "LANE STREAM", which counts the tries, for the field with the error
_NO_ANSWER = "The job killed or hung its worker."

# A lease only pushes the mark into the future, so work that is dropped falls due again.
_LEASE = """
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, stream in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], stream) end
return due
"""
# If the stream moved while the job ran, the mark is for work that the job has not seen.
_SETTLE = """
local due, failures, log = KEYS[1], KEYS[2], KEYS[3]
local stream, failure, version, again, now = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[5]
redis.call('HDEL', failures, failure, 'aside ' .. failure)
if redis.call('XLEN', log) ~= version then redis.call('ZADD', due, now, stream)
elseif again == '' then redis.call('ZREM', due, stream)
else redis.call('ZADD', due, again, stream) end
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
_RETRY = """
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
redis.call('HDEL', KEYS[2], ARGV[2], 'aside ' .. ARGV[2])
"""


class Done(NamedTuple):
    version: int  # how far the job read the stream
    again_at: int | None = None


class Marks:
    def __init__(self, batcher: Batcher) -> None:
        self._one, self._many = batcher.one, batcher.many

    def lease(self, lane: str, tags: Sequence[str], now: int, until: int, most: int) -> list[str]:
        """Up to `most` due streams, from the first tags that have any."""
        counts = self._many([("ZCOUNT", keys.due(tag, lane), "-inf", now) for tag in tags])
        leases: list[RedisCommand] = []
        for tag, count in zip(tags, counts, strict=True):
            if share := min(count, most):
                leases.append(("EVAL", _LEASE, 1, keys.due(tag, lane), now, until, share))
                most -= share
        return [stream.decode() for streams in self._many(leases) for stream in streams]

    def due(self, lanes: Iterable[str], now: int) -> dict[str, list[str]]:
        """For each lane, the tags that have work due, longest waiting first."""
        found: dict[str, list[str]] = {}
        for _, lane, tag in self._oldest(lanes, now):
            found.setdefault(lane, []).append(tag)
        return found

    def marked(self, lane: str) -> list[str]:
        """Every stream with unfinished work in a lane, leased or not."""
        found = self._many([("ZRANGE", keys.due(tag, lane), 0, -1) for tag in keys.TAGS])
        return [stream.decode() for streams in found for stream in streams]

    def settle(self, lane: str, done: Mapping[str, Done], now: int) -> None:
        self._many(
            [
                _script(_SETTLE, lane, stream, version, "" if again_at is None else again_at, now)
                for stream, (version, again_at) in done.items()
            ]
        )

    def mark(self, lane: str, streams: Iterable[str], at: int) -> None:
        self._many([("ZADD", keys.due(keys.tag_of(each), lane), at, each) for each in streams])

    def backlog(self, lanes: Iterable[str], now: int) -> dict[str, tuple[int, int | None]]:
        """For each lane, how many streams wait for a worker, and since when the first has."""
        found = {}
        for lane in lanes:
            counts = self._many([("ZCOUNT", keys.due(tag, lane), "-inf", now) for tag in keys.TAGS])
            found[lane] = sum(counts), next((at for at, _, _ in self._oldest([lane], now)), None)
        return found

    def failures(self, lane: str, streams: Sequence[str]) -> dict[str, int]:
        """How many tries in a row have not succeeded."""
        counts = self._many([("HGET", *_failure(lane, stream)) for stream in streams])
        return {stream: int(count or 0) for stream, count in zip(streams, counts, strict=True)}

    def begin(self, lane: str, streams: Iterable[str]) -> list[int]:
        """Count a try for each stream. The last try sets it aside, unless it succeeds."""
        return self._many([_script(_BEGIN, lane, each, MOST_TRIES, _NO_ANSWER) for each in streams])

    def forgive(self, lane: str, streams: Iterable[str]) -> None:
        places = (_failure(lane, stream) for stream in streams)
        self._many([("HDEL", key, field, _ASIDE + field) for key, field in places])

    def retry(self, lane: str, streams: Iterable[str], at: int) -> None:
        """Mark the streams, with all their tries before them."""
        self._many([_script(_RETRY, lane, stream, at) for stream in streams])

    def note_error(self, lane: str, stream: str, error: str) -> None:
        """Say why a stream was set aside."""
        key, field = _failure(lane, stream)
        self._one("HSET", key, _ASIDE + field, error)

    def set_aside(self) -> list[tuple[str, str, str]]:
        """The lane, stream and last error of each job that is no longer tried."""
        return sorted(
            (*field.decode().split(" ", 2)[1:], error.decode())
            for failures in self._many([("HGETALL", keys.failures(tag)) for tag in keys.TAGS])
            for field, error in failures.items()
            if field.decode().startswith(_ASIDE)
        )

    def retry_set_aside(self, now: int) -> int:
        jobs = self.set_aside()
        for lane, stream, _ in jobs:
            self.retry(lane, [stream], now)
        return len(jobs)

    def _oldest(self, lanes: Iterable[str], now: int) -> list[tuple[int, str, str]]:
        """The time, lane and tag of the first mark in each set, if it is due. Oldest first."""
        places = [(lane, tag) for lane in lanes for tag in keys.TAGS]
        firsts = self._many(
            [("ZRANGE", keys.due(tag, lane), 0, 0, "WITHSCORES") for lane, tag in places]
        )
        return sorted(
            (at, *place)
            for place, first in zip(places, firsts, strict=True)
            if first and (at := int(float(first[1]))) <= now
        )


def _failure(lane: str, stream: str) -> tuple[str, str]:
    """The key and field that count a stream's tries."""
    return keys.failures(keys.tag_of(stream)), f"{lane} {stream}"


def _script(script: str, lane: str, stream: str, *more: str | int) -> RedisCommand:
    failures, failure = _failure(lane, stream)
    touched = keys.due(keys.tag_of(stream), lane), failures, keys.log(stream)
    return "EVAL", script, len(touched), *touched, stream, failure, *more
