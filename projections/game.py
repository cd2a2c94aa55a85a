"""Everything that is projected from one game's stream."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec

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
    terrain: str  # its digest: the track or map is in the first event, and most games share one


def fold(so_far: GameSoFar | None, entries: Sequence[Entry]) -> GameSoFar:
    table = replay(so_far.table if so_far else None, entries)
    lines = history.extend(so_far.history if so_far else [], table.rules, entries)
    return GameSoFar(table, lines, so_far.terrain if so_far else _digest(table.terms.terrain))


def _digest(terrain: Json) -> str:
    return sha256(msgspec.json.encode(terrain)).hexdigest()[:32]


DOCUMENTS: dict[str, Callable[[GameSoFar], object]] = {
    "board": lambda game: board_view(game.table) | {"terrain": game.terrain},
    "history": lambda game: game.history,
    "outcome": lambda game: ratings.outcome(game.table),  # so that rating needs no replay
}


def views(game: GameSoFar) -> Views:
    documents = {name: make(game) for name, make in DOCUMENTS.items()}
    return Views(game.table.version, documents, listings(game.table))
