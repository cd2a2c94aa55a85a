"""A player's private plans for their next turns: one hash, with a field for each game."""

import msgspec

from domain.events import Json
from domain.messages import Refusal
from domain.table.state import Table
from service.storage.hashes import Hashes

LARGEST_DRAFT = 16 * 1024  # bytes of JSON


class Draft(msgspec.Struct, frozen=True):
    version: int  # the game's, when it was saved
    commands: list[Json]

    def is_spent(self, table: Table, player: str) -> bool:
        """Whether the turn that it was for has been played."""
        turns = [table.rewinds[seat] for seat in table.seats_of(player) if seat in table.rewinds]
        return table.status != "active" or any(turn.version >= self.version for turn in turns)


class DraftStore:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def get(self, player: str, game: str) -> Draft | None:
        [stored] = self._hashes.get(_drafts_of(player), game)
        return msgspec.json.decode(stored, type=Draft) if stored else None

    def of(self, player: str) -> dict[str, Draft]:
        stored = self._hashes.read(_drafts_of(player))
        return {game: msgspec.json.decode(draft, type=Draft) for game, draft in stored.items()}

    def some_games(self, player: str, count: int) -> list[str]:
        """Return a few of the games in which the player has a draft, picked at random."""
        return self._hashes.sample(_drafts_of(player), count)

    def put(self, player: str, game: str, draft: Draft) -> None:
        stored = msgspec.json.encode(draft)
        if len(stored) > LARGEST_DRAFT:
            raise Refusal("too_large", "A draft may take {most} KiB.", most=LARGEST_DRAFT // 1024)
        self._hashes.put(_drafts_of(player), {game: stored.decode()})

    def discard(self, player: str, game: str) -> None:
        self._hashes.drop(_drafts_of(player), game)

    def forget(self, player: str) -> None:
        self._hashes.erase(_drafts_of(player))


def _drafts_of(player: str) -> str:
    return f"drafts:{player}"
