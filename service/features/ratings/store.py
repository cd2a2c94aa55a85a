"""A game's ratings are a ledger of results, each player's history in it, and a leaderboard.

A position is a result's finishing time and id, written so that positions sort as bytes. A row of
the ledger is a position, a space and a packed line. A history holds positions only.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec

from domain.catalogue import GAMES
from projections.ratings import RatedGame
from service.storage import keys
from service.storage.connection import Client, RedisCommand

START = b"0"  # It sorts before every position.
END = b"~"  # It sorts after every position.

_ROW = """
local function row(at)
  return at and redis.call('ZRANGEBYLEX', KEYS[1], '[' .. at .. ' ', '(' .. at .. '!')[1] or ''
end
"""
_ROWS = f"""{_ROW}
local rows = {{}}
for i, at in ipairs(ARGV) do rows[i] = row(at) end
return rows
"""
_STRETCH = """
local unfolded = redis.call('HGET', KEYS[2], 'from') or ''
local from = ARGV[1] == '' and unfolded or ARGV[1]
local rows = {}
if from ~= '' then
  rows = redis.call('ZRANGEBYLEX', KEYS[1], '[' .. from, '+', 'LIMIT', 0, ARGV[2])
end
return {redis.call('GET', KEYS[3]) or '', unfolded, rows}
"""
_STANDINGS = f"""{_ROW}
local found = {{}}
for i = 3, #KEYS do
  local before = redis.call('ZREVRANGEBYLEX', KEYS[i], '(' .. ARGV[1], '-', 'LIMIT', 0, 1)[1]
  found[i - 2] = {{row(before), redis.call('ZRANGE', KEYS[i], -1, -1)[1] or '',
    redis.call('ZCARD', KEYS[i]), redis.call('ZSCORE', KEYS[2], ARGV[i - 1])}}
end
return found
"""
# The commands' keys share the revision's slot, which is all that a cluster asks.
_WRITE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2])
local i = 3
while i <= #ARGV do
  local last = i + tonumber(ARGV[i])
  redis.call(unpack(ARGV, i + 1, last))
  i = last + 1
end
return 1
"""
_STRAY_POSITIONS = f"""{_ROW}
local strays = 0
for i = 3, #ARGV do
  if not string.find(row(ARGV[i]), ARGV[1], 1, true) then
    local act = ARGV[2] == 'remove' and 'ZREM' or 'ZSCORE'
    if redis.call(act, KEYS[2], ARGV[i]) then strays = strays + 1 end
  end
end
return strays
"""
_STRAY_LEADER = """
if redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
if ARGV[2] == 'remove' then redis.call('ZREM', KEYS[1], ARGV[1]) end
return 1
"""
_decode = msgspec.msgpack.Decoder(RatedGame).decode


class Stretch(NamedTuple):
    revision: bytes
    unfolded: bytes  # Skills are out of date from this position on. It is empty if none are.
    rows: list[bytes]


class PlayerEntry(NamedTuple):
    line: RatedGame | None  # This is their last before the position that was asked about.
    latest: bytes  # This is the position of their last result of all.
    games: int
    floor: int | None  # This is their score on the leaderboard.


def position(line: RatedGame) -> bytes:
    return f"{line.outcome.finished_at:011x}{line.id}".encode()


def packed(line: RatedGame) -> bytes:
    """Return a line's row. Empty `teams` are left out, to match the bytes of older rows."""
    fields = msgspec.structs.astuple(line.outcome)
    outcome = fields if line.outcome.teams else fields[:-1]
    return position(line) + b" " + msgspec.msgpack.encode((line.id, outcome, line.skills))


def unpacked(row: bytes) -> RatedGame | None:
    """Return a row's line, or None if the row is missing or damaged."""
    try:
        line = _decode(row.partition(b" ")[2])
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return line if packed(line) == row else None


def ratings_key(game: str, part: str) -> str:
    return keys.key(keys.tag_of(f"ratings:{game}"), f"view:ratings:{game}:{part}")


class Ledger:
    """A ledger holds one game's ratings. A write changes nothing if its revision has passed."""

    def __init__(self, client: Client, game: str) -> None:
        self._redis, self._game = client, game
        self._rows, self._board = ratings_key(game, "ledger"), ratings_key(game, "board")
        self._unfolded = ratings_key(game, "unfolded")
        self._revision = keys.cache(f"ratings:{game}")

    def stretch(self, start: bytes = b"", size: int = 0) -> Stretch:
        """Return rows from a position on, or else from where the fold has to go on."""
        touched = self._rows, self._unfolded, self._revision
        return Stretch(*self._redis.eval(_STRETCH, 3, *touched, start, size))

    def revision(self) -> bytes:
        return self.stretch().revision

    def lines(self, positions: Sequence[bytes]) -> list[RatedGame | None]:
        return [unpacked(row) for row in self._redis.eval(_ROWS, 1, self._rows, *positions)]

    def entries_of(self, players: Sequence[str], before: bytes = END) -> dict[str, PlayerEntry]:
        touched = self._rows, self._board, *map(self._history, players)
        found = self._redis.eval(_STANDINGS, len(touched), *touched, before, *players)
        return {
            player: PlayerEntry(unpacked(row), latest, games, floor and int(float(floor)))
            for player, (row, latest, games, floor) in zip(players, found, strict=True)
        }

    def count_from(self, floors: Sequence[int]) -> list[int]:
        """Count the players on the leaderboard at or above each of these floors."""
        pipe = self._redis.pipeline(transaction=False)
        for floor in floors:
            pipe.zcount(self._board, floor, "+inf")
        return list(pipe.execute())

    def ranks_of(self, players: Sequence[str]) -> list[tuple[int, int]]:
        """Return the index and the floor of each of these who is on the leaderboard, in order."""
        pipe = self._redis.pipeline(transaction=False)
        for player in players:
            pipe.zrevrank(self._board, player)
            pipe.zscore(self._board, player)
        found = pipe.execute()
        pairs = zip(found[::2], found[1::2], strict=True)
        return sorted((at, int(floor)) for at, floor in pairs if None not in (at, floor))

    def leaders(self, skip: int, limit: int) -> list[str]:
        found = self._redis.zrevrange(self._board, skip, skip + limit - 1)
        return [each.decode() for each in found]

    def history(self, player: str, skip: int, limit: int) -> list[RatedGame]:
        """Return a player's results, latest first."""
        positions = self._redis.zrevrange(self._history(player), skip, skip + limit - 1)
        return [line for line in self.lines(positions) if line]

    def unlisted(self, lines: Sequence[RatedGame]) -> set[str]:
        """Return the players whose histories lack one of these lines."""
        seats = [(player, position(line)) for line in lines for player in line.outcome.players]
        pipe = self._redis.pipeline(transaction=False)
        for player, at in seats:
            pipe.zscore(self._history(player), at)
        return {who for (who, _), score in zip(seats, pipe.execute(), strict=True) if score != 0}

    def write(
        self,
        revision: bytes,
        unfolded: bytes,
        lines: Iterable[RatedGame] = (),
        floors: Mapping[str, int] = {},
        dropped: Iterable[bytes] = (),
        left: Iterable[tuple[bytes, str]] = (),
    ) -> bool:
        """Store lines, or remove those with no players. `left` names who is no longer in which."""
        commands: list[RedisCommand] = [("ZREM", self._rows, row) for row in dropped]
        for at, player in left:
            commands += ("ZREM", self._history(player), at), ("ZREM", self._board, player)
        for line in lines:
            at = position(line)
            commands.append(("ZREMRANGEBYLEX", self._rows, b"[%b " % at, b"(%b!" % at))
            if line.outcome.players:
                commands.append(("ZADD", self._rows, 0, packed(line)))
            if line.skills:
                commands += [("ZADD", self._history(p), 0, at) for p in line.outcome.players]
        commands += [("ZADD", self._board, floor, p) for p, floor in floors.items()]
        mark = self._unfolded
        commands.append(("HSET", mark, "from", unfolded) if unfolded else ("DEL", mark))
        flat = chain.from_iterable((len(command), *command) for command in commands)
        fresh = secrets.token_hex(8)  # A count would repeat itself after the key was lost.
        return bool(self._redis.eval(_WRITE, 1, self._revision, revision, fresh, *flat))

    def strays(self, *, remove: bool) -> list[str]:
        """Return the players whose history or leaderboard place the ledger doesn't bear out."""
        action, prefix, strays = "remove" if remove else "find", self._history(""), []
        for key in self._redis.scan_iter(f"{prefix}*", 1000):
            player, cursor, found = key.decode().removeprefix(prefix), None, 0
            while cursor != 0:
                cursor, some = self._redis.zscan(key, cursor or 0, count=500)
                asked = player, action, *(at for at, _ in some)
                found += self._redis.eval(_STRAY_POSITIONS, 2, self._rows, key, *asked)
            if found:
                strays.append(player)
        for member, _ in self._redis.zscan_iter(self._board, count=500):
            player = member.decode()
            if self._redis.eval(_STRAY_LEADER, 2, self._board, prefix + player, player, action):
                strays.append(player)
        return strays

    def _history(self, player: str) -> str:
        return ratings_key(self._game, f"history:{player}")


class Ledgers(dict[str, Ledger]):
    def __init__(self, client: Client) -> None:
        super().__init__({game: Ledger(client, game) for game in GAMES})
