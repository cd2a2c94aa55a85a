"""A player's drafts are one hash, with a field for each game."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from domain.events import Json
from domain.table.orders import Order
from domain.table.state import Table
from service.eventstore.follow_ups import FollowUps
from service.storage.hashes import Hashes, JsonHash, as_json

DRAFTS = "drafts"


class Draft(msgspec.Struct, frozen=True, omit_defaults=True):
    version: int  # The draft was made on the board of this version.
    commands: list[Json]
    seat: int | None = None  # If it is None, the draft is for any of the player's seats.
    play: bool = False

    def order_of(self, player: str) -> Order | None:
        return (
            Order(player, self.seat, self.commands) if self.play and self.seat is not None else None
        )

    def is_spent(self, table: Table, player: str) -> bool:
        """Return whether the turn that the draft was for has been played."""
        seats = table.seats_of(player) if self.seat is None else [self.seat]
        moved = any(table.last_moves.get(seat, 0) > self.version for seat in seats)
        return moved or table.status != "active"


@dataclass
class DraftStore:
    _hashes: Hashes
    _follow_ups: FollowUps

    def put(self, player: str, game: str, draft: Draft) -> None:
        """Keep a draft. An order is followed up, since its turn may have come already."""
        if draft.play:
            self._follow_ups.record(_name(player), {game: as_json(draft)})
        else:
            self.of(player).put(game, draft)

    def of(self, player: str) -> JsonHash[Draft]:
        return JsonHash(self._hashes, _name(player), Draft)

    def find_all(self, wanted: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Draft]:
        """Return the drafts that there are for these pairs of a game and a player."""
        found = self._hashes.pick((_name(player), game) for game, player in wanted)
        stored = zip(wanted, found, strict=True)
        return {pair: msgspec.json.decode(each, type=Draft) for pair, each in stored if each}


def _name(player: str) -> str:
    return f"{DRAFTS}:{player}"
