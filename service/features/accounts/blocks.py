"""The players whom each player has blocked."""

from domain.messages import Refusal
from service.storage.hashes import Hashes

MOST_BLOCKS = 1000


class Blocks:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def of(self, player: str) -> list[str]:
        return sorted(self._hashes.read(_blocks_of(player)))

    def has(self, player: str, other: str) -> bool:
        return bool(self._hashes.get(_blocks_of(player), other)[0])

    def add(self, player: str, other: str) -> None:
        if other == player:
            raise Refusal("cannot_block_yourself", "You can’t block yourself.")
        if len({*self.of(player), other}) > MOST_BLOCKS:
            raise Refusal(
                "too_many_blocks", "You can block {most} players at most.", most=MOST_BLOCKS
            )
        self._hashes.put(_blocks_of(player), {other: "1"})

    def remove(self, player: str, other: str) -> None:
        self._hashes.drop(_blocks_of(player), other)

    def forget(self, player: str) -> None:
        self._hashes.erase(_blocks_of(player))


def _blocks_of(player: str) -> str:
    return f"blocks:{player}"
