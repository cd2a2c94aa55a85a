"""Check Redis's memory, durability, access rules and queues, on connections made when needed."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from redis import ResponseError
from redis.exceptions import NoPermissionError
from rq import Queue, Worker

from domain.messages import Message, msg
from service.settings import CannotStart, Settings
from service.storage import keys
from service.storage.connection import Client, connect, is_cluster, primaries

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
# These examples are never run. Redis checks their keys, channels and number of arguments.
_ON_OUR_KEYS = """
DEL, EXISTS, EXPIRE 1, GET, GETRANGE 0 1, INCRBY 1, SET v, TTL, HDEL f, HGET f, HGETALL,
HINCRBY f 1, HLEN, HMGET f, HRANDFIELD, HSET f v, HSETNX f v, XADD * f v, XLEN, XRANGE - +,
XREVRANGE + -, ZADD 0 m, ZCARD, ZCOUNT 0 1, ZRANGE 0 1,
ZRANGEBYLEX - +, ZRANGEBYSCORE 0 1, ZREM m, ZREMRANGEBYLEX - +, ZREVRANGE 0 1,
ZREVRANGEBYLEX + -, ZREVRANGEBYSCORE 1 0, ZREVRANK m, ZSCORE m
"""
_ON_RQS_KEYS = """
BLPOP 1, DEL, EXPIRE 1, HGETALL, HSET f v, LLEN, RPUSH v, SADD m, SMEMBERS, SREM m, ZADD 0 m, ZREM m
"""
_DENIED = """
local denied = {}
if not redis.acl_check_cmd then return denied end  -- before Redis 7
for _, example in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(example, '%S+') do table.insert(words, word) end
  if not redis.acl_check_cmd(unpack(words)) then table.insert(denied, words[1]) end
end
return denied
"""


class Memory(NamedTuple):
    used: int
    most: int  # It is 0 if there is no limit.


class Durability(NamedTuple):
    risks: list[Message]  # These tell of settings that can lose an answered move.
    doubts: list[Message]  # These tell of settings that Redis won't show.


class Health:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _store(self) -> Client:
        return connect(self._settings.redis_url)

    @cached_property
    def _queue(self) -> Client:
        return connect(self._settings.queue_url) if self._settings.queue_url else self._store

    def memory(self) -> list[Memory]:
        """Return each primary node's use of memory, in bytes."""
        nodes = (node.info("memory") for node in primaries(self._store))
        return [Memory(info["used_memory"], info.get("maxmemory", 0)) for info in nodes]

    def durability(self) -> Durability:
        nodes, found = [_durability_settings(n) for n in primaries(self._store)], Durability([], [])
        for name, wanted in _DURABLE.items():
            values = {node[name] for node in nodes}
            blanks = {"name": name, "wanted": wanted}
            if None in values:
                doubt = msg("Redis won't show {name}. Check that it is {wanted}.", **blanks)
                found.doubts.append(doubt)
            for value in sorted(values - {wanted, None}, key=str):
                risk = msg(
                    "Redis has {name} {value}, so answered moves can be lost. Set it to {wanted}.",
                    value=value,
                    **blanks,
                )
                found.risks.append(risk)
        return found

    def denials(self) -> list[Message]:
        """Return a sentence for each thing that the store needs and Redis's access rules deny.

        It is asked ahead, since a denial inside a script undoes nothing.
        """
        wait = ["WAIT 1 1"] if self._settings.wait_replicas else []
        needs = [
            (_keys("velodrome:*"), _with_key(keys.data("example"), _ON_OUR_KEYS)),
            *(
                (msg("the channel {name}", name=name), [f"PUBLISH {name} m", f"SUBSCRIBE {name}"])
                for name in (keys.CHANNEL, keys.DUE_CHANNEL)
            ),
            (msg("its connections"), ["PING", "TIME", "SCRIPT LOAD s", "EVALSHA s 0", *wait]),
        ]
        try:
            return [each for need in needs for each in _denials(self._store, *need)]
        except NoPermissionError:
            return [msg("Redis's ACL must let Velodrome use EVAL.")]

    def queue_denials(self) -> list[Message]:
        """Return a sentence for what RQ's queues need and their Redis's access rules deny."""
        try:
            queue = self._queue
        except CannotStart as error:
            raise CannotStart(f"Check --queue-url. {error}") from None
        if is_cluster(queue):
            raise CannotStart("RQ can't use a Redis Cluster. Give a single Redis as --queue-url.")
        needs = [*_with_key("rq:example", _ON_RQS_KEYS), "MULTI", "EXEC"]
        try:
            return _denials(queue, _keys("rq:*"), needs)
        except NoPermissionError:
            return []  # The check needs EVAL, but the queues don't.

    def workers(self, queue: str) -> int:
        """Count a queue's workers. RQ goes on listing a killed one for some minutes."""
        return len(Worker.all(queue=Queue(f"velodrome-{queue}", self._queue)))

    def queued(self, queues: Sequence[str]) -> dict[str, int]:
        pipe = self._queue.pipeline(transaction=False)
        for queue in queues:
            pipe.llen(f"rq:queue:velodrome-{queue}")
        return dict(zip(queues, pipe.execute(), strict=True))


def _durability_settings(node: Client) -> dict[str, str | None]:
    """Read a node's durability settings, from INFO where possible, as hosts often deny CONFIG."""
    try:
        fsync = node.config_get("appendfsync").get("appendfsync")
    except ResponseError:
        fsync = None
    info = node.info()
    return {
        "appendonly": {0: "no", 1: "yes"}.get(info.get("aof_enabled")),
        "appendfsync": fsync,
        "maxmemory-policy": info.get("maxmemory_policy"),
    }


def _with_key(key: str, examples: str) -> list[str]:
    commands = (example.split() for example in examples.split(","))
    return [" ".join([name, key, *rest]) for name, *rest in commands]


def _keys(pattern: str) -> Message:
    return msg("the keys {pattern}", pattern=pattern)


def _denials(client: Client, what: Message, examples: Sequence[str]) -> list[Message]:
    denied = {name for node in primaries(client) for name in node.eval(_DENIED, 0, *examples)}
    names = b", ".join(sorted(denied)).decode()
    denial = msg("Redis's ACL must let Velodrome use {names} on {what}.", names=names, what=what)
    return [denial] if denied else []
