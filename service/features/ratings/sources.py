"""Results are read from the games and tournaments that they come from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from projections.game import OUTCOME
from projections.rated_results import GameResult, lines_of
from projections.ratings import RatedGame
from projections.tournament import RESULTS
from service.eventstore.projector import Projector
from service.eventstore.streams import id_of, only
from service.features.games.store import Tables
from service.features.tournaments.store import Tournaments


class Results(NamedTuple):
    version: int
    lines: list[RatedGame]
    tournament: str | None = None  # This stream answers for the game's result instead.


def stream_of(line: RatedGame) -> str:
    return Tournaments.stream(line.tournament) if line.tournament else Tables.stream(line.id)


@dataclass(frozen=True)
class Sources:
    """A tournament answers for all its games, since a move in one may make the others count."""

    _projector: Projector

    def own(self, streams: Sequence[str]) -> dict[str, Results]:
        """Return the results for which each of these streams answers."""
        found = {}
        for game, result in self._games(map(id_of, only(Tables.kind, streams))).items():
            owner = result.tournament and Tournaments.stream(result.tournament)
            lines = [RatedGame(game, result.outcome)] if result.outcome and not owner else []
            found[Tables.stream(game)] = Results(result.version, lines, owner)
        for stream, read in self._projector.read(only(Tournaments.kind, streams), RESULTS).items():
            results = read[RESULTS]
            lines = [*lines_of(id_of(stream), results, self._games(results.games))]
            found[stream] = Results(results.version, lines)
        return found

    def affected(self, streams: Sequence[str]) -> dict[str, Results]:
        """Return the results of these streams, and of the tournaments that their games are in."""
        found = self.own(streams)
        owners = {each.tournament for each in found.values() if each.tournament}
        # They are read after their games, so that they hold all that those were seen to hold.
        return found | self.own([*owners - found.keys()])

    def latest(self, lines: Iterable[RatedGame]) -> dict[str, RatedGame]:
        """Read these results again, and return them by id. Others may come with them."""
        found = self.affected([*{*map(stream_of, lines)}])
        return {line.id: line for each in found.values() for line in each.lines}

    def _games(self, games: Iterable[str]) -> dict[str, GameResult]:
        return self._projector.documents(Tables.kind, games, OUTCOME)
