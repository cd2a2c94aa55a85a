"""A game's chat is one hash, outside the game's stream."""

from dataclasses import dataclass

import msgspec

from service.storage import keys
from service.storage.connection import Client
from service.storage.hashes import Hashes, as_json

# The script returns the message's number, or nothing if its player has written the most allowed.
_ADD = """
local chat, channel, name, player, id, message, most = KEYS[1], unpack(ARGV)
local known, count = unpack(redis.call('HMGET', chat, player .. ':id:' .. id, player .. ':count'))
if known then return tonumber(known) end
if (tonumber(count) or 0) >= tonumber(most) then return end
local number = redis.call('HINCRBY', chat, 'last', 1)
redis.call('HSET', chat, 'message:' .. number, message, player .. ':id:' .. id, number)
redis.call('HINCRBY', chat, player .. ':count', 1)
redis.call('HINCRBY', chat, 'revision', 1)
redis.pcall('PUBLISH', channel, name)
return number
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
    """A message is stored as JSON, so a new field needs a default."""

    player: str
    at: int
    text: str


_read = msgspec.json.Decoder(ChatMessage).decode


def chat_of(game: str) -> str:
    return f"chat:{game}"


@dataclass
class ChatStore:
    _redis: Client
    _hashes: Hashes

    def add(self, game: str, id: str, message: ChatMessage, most: int) -> int | None:
        """Store a message unless one has this id, and return its number."""
        # The game is noted first, so that a crash leaves no message which erasure can't find.
        self._hashes.put(f"chats:{message.player}", {game: ""})
        name, about = chat_of(game), (message.player, id, as_json(message), most)
        number: int | None = self._redis.eval(_ADD, 1, keys.data(name), keys.CHANNEL, name, *about)
        return number

    def number_of(self, game: str, player: str, id: str) -> int:
        return self._counter(game, f"{player}:id:{id}")

    def games_of(self, player: str) -> list[str]:
        return sorted(self._hashes.read(f"chats:{player}"))

    def muted_by(self, player: str | None) -> set[str]:
        return set(self._hashes.read(f"mutes:{player}")) if player else set()

    def mute(self, player: str, other: str) -> None:
        self._hashes.put(f"mutes:{player}", {other: ""})

    def unmute(self, player: str, other: str) -> None:
        self._hashes.drop(f"mutes:{player}", other)

    def forget_mutes(self, player: str) -> None:
        self._hashes.erase(f"mutes:{player}")

    def latest(
        self, game: str, limit: int, before: int | None
    ) -> tuple[dict[int, ChatMessage], int]:
        """Return what is left of the last `limit` messages, and the number of the first."""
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

    def remove(self, game: str, message: int) -> bool:
        return self._drop(game, f"message:{message}")

    def forget(self, game: str, player: str) -> None:
        own = [each for each in self._hashes.read(chat_of(game)) if each.startswith(f"{player}:")]
        self._drop(game, *own, *(f"message:{n}" for n in self.written_by(game, player)))
        self._hashes.drop(f"chats:{player}", game)

    def revision(self, game: str) -> int:
        """Return a number that grows with every change."""
        return self._counter(game, "revision")

    def _counter(self, game: str, field: str) -> int:
        return int(self._hashes.get(chat_of(game), field)[0] or 0)

    def _drop(self, game: str, *fields: str) -> bool:
        name = chat_of(game)
        return bool(self._redis.eval(_DROP, 1, keys.data(name), keys.CHANNEL, name, *fields))
