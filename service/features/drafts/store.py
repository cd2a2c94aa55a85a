"""A player's drafts are one hash, with a field for each game."""

from dataclasses import dataclass

import msgspec

from domain.events import Json
from domain.table.state import Table
from service.storage.hashes import Hashes, JsonHash


class Draft(msgspec.Struct, frozen=True):
    version: int  # The game was at this version when the draft was saved.
    commands: list[Json]

    def is_spent(self, table: Table, player: str) -> bool:
        """Return whether the turn that the draft was for has been played."""
        turns = [table.rewinds[seat] for seat in table.seats_of(player) if seat in table.rewinds]
        return table.status != "active" or any(turn.version >= self.version for turn in turns)


@dataclass
class DraftStore:
    _hashes: Hashes

    def of(self, player: str) -> JsonHash[Draft]:
        return JsonHash(self._hashes, f"drafts:{player}", Draft)
