"""Marks say which streams have work due, and when. They are the outbox."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from service.storage import keys
from service.storage.connection import Client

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
local due, log, failures = KEYS[1], KEYS[2], KEYS[3]
local stream, version, again, failure, now = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]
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
    def __init__(self, client: Client) -> None:
        self._redis = client

    def lease(self, lane: str, tags: Iterable[str], now: int, until: int, most: int) -> list[str]:
        leased: list[str] = []
        for tag in tags:
            if len(leased) < most:
                due = self._redis.eval(
                    _LEASE, 1, keys.due(tag, lane), now, until, most - len(leased)
                )
                leased += [stream.decode() for stream in due]
        return leased

    def due(self, lanes: Iterable[str], now: int) -> dict[str, list[str]]:
        """For each lane, the tags that have work due, longest waiting first."""
        places = [(lane, tag) for lane in lanes for tag in keys.TAGS]
        pipe = self._redis.pipeline(transaction=False)
        for lane, tag in places:
            pipe.zrange(keys.due(tag, lane), 0, 0, withscores=True)
        oldest = [
            (first[0][1], place)
            for place, first in zip(places, pipe.execute(), strict=True)
            if first
        ]
        found: dict[str, list[str]] = {}
        for at, (lane, tag) in sorted(oldest):
            if at <= now:
                found.setdefault(lane, []).append(tag)
        return found

    def marked(self, lane: str) -> list[str]:
        """Every stream with unfinished work in a lane, leased or not."""
        pipe = self._redis.pipeline(transaction=False)
        for tag in keys.TAGS:
            pipe.zrange(keys.due(tag, lane), 0, -1)
        return [stream.decode() for streams in pipe.execute() for stream in streams]

    def settle(self, lane: str, done: Mapping[str, Done], now: int) -> None:
        pipe = self._redis.pipeline(transaction=False)
        for stream, (version, again_at) in done.items():
            tag = keys.tag_of(stream)
            touched = keys.due(tag, lane), keys.log(stream), keys.failures(tag)
            again = "" if again_at is None else again_at
            pipe.eval(_SETTLE, 3, *touched, stream, version, again, f"{lane} {stream}", now)
        pipe.execute()

    def mark(self, lane: str, streams: Iterable[str], at: int) -> None:
        pipe = self._redis.pipeline(transaction=False)
        for stream in streams:
            pipe.zadd(keys.due(keys.tag_of(stream), lane), {stream: at})
        pipe.execute()

    def backlog(self, lanes: Iterable[str], now: int) -> dict[str, tuple[int, int | None]]:
        """For each lane, how many streams wait for a worker, and since when the first has."""
        found = {}
        for lane in lanes:
            pipe = self._redis.pipeline(transaction=False)
            for tag in keys.TAGS:
                pipe.zcount(keys.due(tag, lane), "-inf", now)
                pipe.zrange(keys.due(tag, lane), 0, 0, withscores=True)
            answers = pipe.execute()
            due = [int(at) for first in answers[1::2] for _, at in first if at <= now]
            found[lane] = sum(answers[::2]), min(due, default=None)
        return found

    def failures(self, lane: str, streams: Sequence[str]) -> dict[str, int]:
        """How many tries in a row have not succeeded."""
        pipe = self._redis.pipeline(transaction=False)
        for stream in streams:
            pipe.hget(keys.failures(keys.tag_of(stream)), f"{lane} {stream}")
        return {s: int(count or 0) for s, count in zip(streams, pipe.execute(), strict=True)}

    def begin(self, lane: str, streams: Iterable[str]) -> list[int]:
        """Count a try for each stream. The last try sets it aside, unless it succeeds."""
        return self._for_each(_BEGIN, lane, streams, MOST_TRIES, _NO_ANSWER)

    def forgive(self, lane: str, streams: Iterable[str]) -> None:
        pipe = self._redis.pipeline(transaction=False)
        for stream in streams:
            failure = f"{lane} {stream}"
            pipe.hdel(keys.failures(keys.tag_of(stream)), failure, _ASIDE + failure)
        pipe.execute()

    def retry(self, lane: str, streams: Iterable[str], at: int) -> None:
        """Mark the streams, with all their tries before them."""
        self._for_each(_RETRY, lane, streams, at)

    def note_error(self, lane: str, stream: str, error: str) -> None:
        """Say why a stream was set aside."""
        self._redis.hset(keys.failures(keys.tag_of(stream)), f"{_ASIDE}{lane} {stream}", error)

    def set_aside(self) -> list[tuple[str, str, str]]:
        """The lane, stream and last error of each job that is no longer tried."""
        pipe = self._redis.pipeline(transaction=False)
        for tag in keys.TAGS:
            pipe.hgetall(keys.failures(tag))
        return sorted(
            (*field.decode().split(" ", 2)[1:], error.decode())
            for failures in pipe.execute()
            for field, error in failures.items()
            if field.decode().startswith(_ASIDE)
        )

    def retry_set_aside(self, now: int) -> int:
        jobs = self.set_aside()
        for lane, stream, _ in jobs:
            self.retry(lane, [stream], now)
        return len(jobs)

    def _for_each(self, script: str, lane: str, streams: Iterable[str], *more: object) -> list[int]:
        pipe = self._redis.pipeline(transaction=False)
        for stream in streams:
            tag = keys.tag_of(stream)
            touched = keys.due(tag, lane), keys.failures(tag)
            pipe.eval(script, 2, *touched, stream, f"{lane} {stream}", *more)
        return list(pipe.execute())
