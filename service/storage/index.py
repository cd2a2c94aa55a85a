"""An index finds players by the beginning of a word, such as a name."""

from collections.abc import Callable, Iterable, Iterator
from threading import Lock

from service.storage import keys
from service.storage.connection import Client

_COMPLETE = ""  # This becomes a member once every player is in the index.

Entries = Iterable[tuple[str, str]]  # Each is a word and a player.


class Index:
    """An index is in no backup, so it is filled from the accounts on first use.

    It may list too many players, so a reader checks each against the account. `batches` yields
    every player, and `entries` reads what belongs in the index for some of them.
    """

    def __init__(
        self,
        client: Client,
        name: str,
        batches: Callable[[], Iterator[list[str]]],
        entries: Callable[[list[str]], Entries],
    ) -> None:
        self._redis, self._key = client, keys.key(keys.tag_of("names"), f"index:{name}")
        self._batches, self._entries, self._filling = batches, entries, Lock()

    def add(self, *entries: tuple[str, str]) -> None:
        if entries:
            self._redis.zadd(self._key, dict.fromkeys(map("\0".join, entries), 0))

    def remove(self, *entries: tuple[str, str]) -> None:
        if entries:
            self._redis.zrem(self._key, *map("\0".join, entries))

    def starting(self, start: str, limit: int = -1) -> list[str]:
        """Return the players whose words begin so. A whole word sorts before its continuations."""
        with self._filling:
            if self._redis.zscore(self._key, _COMPLETE) is None:
                self._fill()
        lowest = b"[" + start.encode()
        found = self._redis.zrangebylex(self._key, lowest, lowest + b"\xff", 0, limit)
        return [member.decode().rpartition("\0")[2] for member in found]

    def exactly(self, word: str) -> list[str]:
        return self.starting(f"{word}\0")

    def rebuild(self) -> None:
        self._redis.delete(self._key)
        self._fill()

    def _fill(self) -> None:
        for players in self._batches():
            self.add(*(found := set(self._entries(players))))
            # They are read again, in case one of them is being erased at this moment.
            self.remove(*found.difference(self._entries(players)))
        self._redis.zadd(self._key, {_COMPLETE: 0})
