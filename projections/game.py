"""Everything that is projected from one game's stream."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.events import Json
from domain.log import Entry
from domain.table.state import Table, replay
from projections import history, ratings
from projections.board import board_view
from projections.listings import listings
from projections.views import Views


class GameSoFar(NamedTuple):
    table: Table
    history: list[Json]


def fold(so_far: GameSoFar | None, entries: Sequence[Entry]) -> GameSoFar:
    table = replay(so_far.table if so_far else None, entries)
    return GameSoFar(table, history.extend(so_far.history if so_far else [], table.game, entries))


DOCUMENTS: dict[str, Callable[[GameSoFar], object]] = {
    "board": lambda game: board_view(game.table),
    "history": lambda game: game.history,
    "outcome": lambda game: ratings.outcome(game.table),  # so that rating needs no replay
}


def views(game: GameSoFar) -> Views:
    documents = {name: make(game) for name, make in DOCUMENTS.items()}
    return Views(game.table.version, documents, listings(game.table))
