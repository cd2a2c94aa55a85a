"""A removed board's words are blanked in the games and tournaments that hold a copy of it.

The copy is in a stream's first event, and is blanked as that is read. So one write takes effect at
once in every game, fork, rematch and import, with no job to find them.
"""

from dataclasses import replace
from typing import TypeVar

import msgspec

from domain.events import Event, Json
from domain.kit.workshop import without_names
from domain.table.events import GameCreated
from domain.tournament.events import TournamentCreated
from projections.board import BOARD
from service.eventstore.projector import Projector
from service.features.boards.store import Boards

E = TypeVar("E", bound=Event)


def blanked_if_removed(projector: Projector, event: E) -> E:
    """Return the event without a removed board's words, or the same object if it has none."""

    def blanked(board: object, data: Json) -> Json | None:
        if not isinstance(board, str):
            return None
        found = projector.documents(Boards.kind, [board], BOARD).values()
        if any(each.removed for each in found) and (blank := without_names(data)) != data:
            return blank
        return None

    if isinstance(event, GameCreated):
        terrain = blanked(event.options.get("board"), event.terrain)
        return replace(event, terrain=terrain) if terrain else event
    if isinstance(event, TournamentCreated) and (board := event.board):
        data = blanked(board.id, board.data)
        return replace(event, board=msgspec.structs.replace(board, data=data)) if data else event
    return event
