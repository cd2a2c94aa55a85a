"""Project all the views of one game's stream."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.log import Entry
from domain.table.events import GameCreated
from domain.table.state import Table
from projections import history, trail
from projections.listings import listings
from projections.overview import GameOverview, overview_of
from projections.rated_results import GameResult, game_result
from projections.statistics import Tally, tally_of
from projections.views import Document, Projected


class GameSoFar(NamedTuple):
    table: Table
    history: list[history.Line]
    terrain: str  # This is a digest, since the first event has the map and most games share one.
    steps: list[trail.Step]


def fold(so_far: GameSoFar | None, entries: Sequence[Entry]) -> GameSoFar:
    before, steps = (so_far.table, so_far.steps) if so_far else (None, [])
    table, steps = trail.follow(before, steps, entries)
    lines = history.extend(so_far.history if so_far else [], table.rules, entries)
    terrain = so_far.terrain if so_far else _digest(table.terms)
    return GameSoFar(table, lines, terrain, steps)


def _digest(terms: GameCreated) -> str:
    """Return the terrain's digest. A player's board has none, since its words may be blanked."""
    if "board" in terms.options:
        return ""
    return sha256(msgspec.json.encode(terms.terrain)).hexdigest()[:32]


def _overview(game: GameSoFar) -> GameOverview:
    return replace(overview_of(game.table), terrain={}, terrain_digest=game.terrain)


GAME_OVERVIEW = Document("board", GameOverview, _overview)
HISTORY = Document("history", list[history.Line], lambda game: game.history)
OUTCOME = Document("outcome", GameResult, lambda game: game_result(game.table))
TALLY = Document(
    "tally",
    Tally,
    lambda game: tally_of(game.table, game.history) if game.table.result else Tally(),
)
TRAIL = Document("trail", list[int], lambda game: trail.to_guard(game.table, game.steps))


def project(game: GameSoFar) -> Projected:
    stored = GAME_OVERVIEW, HISTORY, OUTCOME, TALLY, TRAIL
    documents = {each.name: each.make(game) for each in stored}
    return Projected(game.table.version, documents, listings(game.table))
