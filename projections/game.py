"""Everything that is projected from one game's stream."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Json
from domain.log import Entry
from domain.table.state import Table, replay
from projections import history
from projections.board import board_view
from projections.listings import listings
from projections.views import Views


class GameSoFar(NamedTuple):
    table: Table
    history: list[Json]


def fold(so_far: GameSoFar | None, entries: Sequence[Entry]) -> GameSoFar:
    table = replay(so_far.table if so_far else None, entries)
    return GameSoFar(table, history.extend(so_far.history if so_far else [], table.game, entries))


def views(game: GameSoFar) -> Views:
    documents = {"board": board_view(game.table), "history": game.history}
    return Views(game.table.version, documents, listings(game.table))
