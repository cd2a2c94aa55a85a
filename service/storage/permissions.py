"""Whether Redis's access rules let Velodrome work. A denial inside a script undoes nothing."""

from collections.abc import Sequence

from redis.exceptions import NoPermissionError

from service.storage import keys
from service.storage.connection import Client, primaries

# Examples, which are never run. Redis checks their keys, channels and number of arguments.
_ON_OUR_KEYS = """
DEL, EXISTS, EXPIRE 1, GET, INCRBY 1, SET v, TTL, HDEL f, HGET f, HGETALL, HINCRBY f 1, HMGET f,
HSET f v, XADD * f v, XLEN, XRANGE - +, XREVRANGE + -, ZADD 0 m, ZCARD, ZCOUNT 0 1, ZRANGE 0 1,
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


def store_denials(client: Client, *, replicas: bool) -> list[str]:
    """A sentence for each thing that the store needs and is denied."""
    needs = {
        "the keys velodrome:*": _on(keys.data("example"), _ON_OUR_KEYS),
        f"the channel {keys.CHANNEL}": [f"PUBLISH {keys.CHANNEL} m", f"SUBSCRIBE {keys.CHANNEL}"],
        "its connections": [
            "PING",
            "SCRIPT LOAD s",
            "EVALSHA s 0",
            *(["WAIT 1 1"] if replicas else []),
        ],
    }
    try:
        return [each for need in needs.items() for each in _denials(client, *need)]
    except NoPermissionError:
        return ["Redis's ACL must let Velodrome use EVAL."]


def queue_denials(client: Client) -> list[str]:
    try:
        return _denials(
            client, "the keys rq:*", [*_on("rq:example", _ON_RQS_KEYS), "MULTI", "EXEC"]
        )
    except NoPermissionError:
        return []  # the check needs EVAL, but the queues don't


def _on(key: str, examples: str) -> list[str]:
    commands = (example.split() for example in examples.split(","))
    return [" ".join([name, key, *rest]) for name, *rest in commands]


def _denials(client: Client, what: str, examples: Sequence[str]) -> list[str]:
    denied = {name for node in primaries(client) for name in node.eval(_DENIED, 0, *examples)}
    names = b", ".join(sorted(denied)).decode()
    return [f"Redis's ACL must let Velodrome use {names} on {what}."] if denied else []
