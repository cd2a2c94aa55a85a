"""Marks say which streams have work due, and when. They are the outbox."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from service.storage import keys
from service.storage.connection import Client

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
redis.call('HDEL', failures, failure)
if redis.call('XLEN', log) ~= version then redis.call('ZADD', due, now, stream)
elseif again == '' then redis.call('ZREM', due, stream)
else redis.call('ZADD', due, again, stream) end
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

    def count_failure(self, lane: str, stream: str) -> int:
        return int(self._redis.hincrby(keys.failures(keys.tag_of(stream)), f"{lane} {stream}"))
