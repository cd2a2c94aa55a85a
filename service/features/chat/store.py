"""A game's chat: one hash, outside the game's stream."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from service.storage import keys
from service.storage.connection import Client
from service.storage.hashes import Hashes
from service.storage.signals import Signals

# `rested` is when the player may next send a whole burst. Each message puts it off by one pause.
_ADD = """
local chat, name, player, message, key, digest = KEYS[1], unpack(ARGV, 2, 6)
local now, most, pause, burst = tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9], ARGV[10]
local first = redis.call('HGET', chat, player .. ':receipt:' .. key)
if first then
  local id, at, asked = string.match(first, '(%d+) (%d+) (.*)')
  return {asked == digest and 'stored' or 'reused', tonumber(id), tonumber(at)}
end
local count, rested = unpack(redis.call('HMGET', chat, player .. ':count', player .. ':rested'))
if (tonumber(count) or 0) >= most then return {'full', 0, 0} end
rested = math.max(tonumber(rested) or 0, now) + pause
local allowed = rested - pause * burst
if tonumber(pause) > 0 and allowed > now then return {'early', 0, allowed} end
local id = redis.call('HINCRBY', chat, 'last', 1)
redis.call('HSET', chat, 'message:' .. id, message, player .. ':rested', rested)
redis.call('HINCRBY', chat, player .. ':count', 1)
if key ~= '' then
  redis.call('HSET', chat, player .. ':receipt:' .. key, id .. ' ' .. ARGV[7] .. ' ' .. digest)
end
redis.call('HINCRBY', chat, 'revision', 1)
redis.pcall('PUBLISH', ARGV[1], name)
return {'stored', id, now}
"""
_DROP = """
local dropped = 0
for i = 3, #ARGV do dropped = dropped + redis.call('HDEL', KEYS[1], ARGV[i]) end
if dropped > 0 then
  redis.call('HINCRBY', KEYS[1], 'revision', 1)
  redis.pcall('PUBLISH', ARGV[1], ARGV[2])
end
return dropped
"""


class ChatMessage(msgspec.Struct, frozen=True):
    """It is stored as JSON, so a new field needs a default."""

    player: str
    at: int
    text: str


class Pace(NamedTuple):
    """A player may write `most` messages: `burst` at once, and then one every `pause` ms."""

    most: int
    pause: int
    burst: int


def chat_of(game: str) -> str:
    return f"chat:{game}"


def chats_of(player: str) -> str:
    """The games in which they have written."""
    return f"chats:{player}"


def mutes_of(player: str) -> str:
    return f"mutes:{player}"


class ChatStore:
    def __init__(self, client: Client, hashes: Hashes, signals: Signals) -> None:
        self._redis, self._hashes, self._signals = client, hashes, signals

    def add(
        self, game: str, message: ChatMessage, idempotency: tuple[str, str] | None, pace: Pace
    ) -> tuple[str, int, int]:
        """("stored", id, time), ("early", 0, when it is allowed), "full" or "reused"."""
        key, request = idempotency or ("", "")
        about = message.player, msgspec.json.encode(message), key, request, message.at
        outcome, number, at = self._redis.eval(
            _ADD, 1, keys.data(chat_of(game)), keys.CHANNEL, chat_of(game), *about, *pace
        )
        return outcome.decode(), number, at

    def latest(
        self, game: str, limit: int, before: int | None
    ) -> tuple[dict[int, ChatMessage], int]:
        """What is left of the last `limit` messages, and the id at which they begin."""
        end = self._counter(game, "last") + 1
        end = min(end, before or end)
        ids = range(max(1, end - limit), end)
        found = self._hashes.get(chat_of(game), *(f"message:{n}" for n in ids)) if ids else []
        return {n: _read(each) for n, each in zip(ids, found, strict=True) if each}, ids.start

    def message(self, game: str, number: int) -> ChatMessage | None:
        return self.latest(game, 1, number + 1)[0].get(number)

    def written_by(self, game: str, player: str) -> dict[int, ChatMessage]:
        messages = {
            int(field.removeprefix("message:")): _read(value)
            for field, value in self._hashes.read(chat_of(game)).items()
            if field.startswith("message:")
        }
        return {n: messages[n] for n in sorted(messages) if messages[n].player == player}

    def remove(self, game: str, message: str) -> bool:
        return self._drop(game, f"message:{message}")

    def forget(self, game: str, player: str) -> None:
        own = [each for each in self._hashes.read(chat_of(game)) if each.startswith(f"{player}:")]
        self._drop(game, *own, *(f"message:{n}" for n in self.written_by(game, player)))

    def revisions(self, game: str) -> Iterator[int | None]:
        """A number that grows with every change. None is a heartbeat."""
        for changed in self._signals.changes(chat_of(game)):
            yield self.revision(game) if changed else None

    def revision(self, game: str) -> int:
        return self._counter(game, "revision")

    def _counter(self, game: str, field: str) -> int:
        return int(self._hashes.get(chat_of(game), field)[0] or 0)

    def _drop(self, game: str, *fields: str) -> bool:
        name = chat_of(game)
        return bool(self._redis.eval(_DROP, 1, keys.data(name), keys.CHANNEL, name, *fields))


def _read(stored: str) -> ChatMessage:
    return msgspec.json.decode(stored, type=ChatMessage)
