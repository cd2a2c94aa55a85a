"""Project all the views of one game's stream."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.log import Entry
from domain.play.sight import SPECTATOR
from domain.table.events import GameCreated
from domain.table.stages import stages
from domain.table.state import Table
from projections import history, trail
from projections.listings import listings
from projections.overview import GameOverview, overview_of
from projections.rated_results import GameResult, game_result
from projections.statistics import Tally, tally_of
from projections.views import Document, Edition, Projected


class GameSoFar(NamedTuple):
    table: Table
    history: list[history.Line]
    public_history: list[history.Line]  # It is kept apart only in a game with secrets.
    terrain: str  # This is a digest, since the first event has the map and most games share one.
    steps: list[trail.Step]


def fold(so_far: GameSoFar | None, entries: Sequence[Entry]) -> GameSoFar:
    played = [*stages(so_far.table if so_far else None, entries)]
    table, steps = played[-1].after, trail.follow(so_far.steps if so_far else [], played)
    public = lines = history.extend(so_far.history if so_far else [], played)
    if table.play.secret:
        public = history.extend(so_far.public_history if so_far else [], played, SPECTATOR)
    terrain = so_far.terrain if so_far else _digest(table.terms)
    return GameSoFar(table, lines, public, terrain, steps)


def _digest(terms: GameCreated) -> str:
    """Return the terrain's digest. A player's board has none, since its words may be blanked."""
    if "board" in terms.options:
        return ""
    return sha256(msgspec.json.encode(terms.terrain)).hexdigest()[:32]


def _overview(game: GameSoFar) -> GameOverview:
    return replace(overview_of(game.table), terrain={}, terrain_digest=game.terrain)


def _history(game: GameSoFar) -> list[history.Line]:
    return game.public_history if game.table.keeps_secrets else game.history


def _is_current(edition: str) -> bool:
    """Say whether views were made by today's rules. Those of a missing package are kept."""
    rules = GAMES[edition.partition(" ")[0]]
    return edition == rules.edition or not rules.installed


# A stored view is a spectator's, so it holds no secret of a running game.
EDITION = Edition(Document("edition", str, lambda game: game.table.rules.edition), _is_current)
GAME_OVERVIEW = Document("board", GameOverview, _overview)
HISTORY = Document("history", list[history.Line], _history)
OUTCOME = Document("outcome", GameResult, lambda game: game_result(game.table))
TALLY = Document(
    "tally",
    Tally,
    lambda game: tally_of(game.table, game.history) if game.table.result else Tally(),
)
TRAIL = Document("trail", list[int], lambda game: trail.to_guard(game.table, game.steps))


def project(game: GameSoFar) -> Projected:
    stored = EDITION.document, GAME_OVERVIEW, HISTORY, OUTCOME, TALLY, TRAIL
    documents = {each.name: each.make(game) for each in stored}
    return Projected(game.table.version, documents, listings(game.table))
