"""Finding all that is kept about a player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from projections import listings
from projections.board import Board
from service.eventstore.outbox import Outbox
from service.eventstore.queues import VIEWS
from service.eventstore.streams import id_of, only
from service.eventstore.views import ViewStore
from service.features.games.queries import GameQueries

LIVE = listings.my_turn, listings.my_live, listings.my_calls
EVER = listings.my_turn, listings.my_live, listings.my_past


class PersonalData(NamedTuple):
    """What one feature keeps about a player. Both functions are given the player's id."""

    export: Callable[[str], object]
    forget: Callable[[str], None] | None  # None if it goes with the account, or is in streams


@dataclass(frozen=True)
class PrivacyQueries:
    personal: Mapping[str, PersonalData]
    _games: GameQueries
    _views: ViewStore
    _outbox: Outbox

    def games(self, player: str, *lists: Callable[[str], str]) -> dict[str, Board]:
        # The lists lag, but a game that they lack is still in the outbox. That is read first,
        # since a worker lists a game before it takes the game out of the outbox.
        found = [id_of(stream) for stream in only("game", self._outbox.pending(VIEWS))]
        for name in (each(player) for each in lists):
            found += self._games.listed(name, self._views.size(name) + 1)
        boards = self._games.boards(list(dict.fromkeys(found))).items()
        return {
            game: board
            for game, board in boards
            if board.belongs_to(player) or player in board.invited
        }
