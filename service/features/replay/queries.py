"""These queries find a game's earlier tables, without replaying from the start for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from domain.log import Entry
from domain.messages import not_found
from domain.table.state import Table, evolve
from projections import timeline
from projections.overview import GameOverview, overview_of
from projections.timeline import SPACING, Timeline
from service.eventstore.replayer import Replayer
from service.eventstore.streams import Streams
from service.features.games.store import Tables
from service.runtime.threads import run_in_thread

CACHED_TIMELINES = 100  # Each of them holds many tables.


class ReplayQueries:
    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._timelines = Replayer(streams, _fold_in_thread, CACHED_TIMELINES)

    def timeline(self, game: str) -> Timeline:
        return self._timelines.load(Tables.stream(game)).state

    def overview_at(self, game: str, latest: GameOverview, version: int | None) -> GameOverview:
        if version is None or version == latest.version:
            return latest
        return self.overviews(game, latest, [version])[0]

    def overviews(
        self, game: str, latest: GameOverview, versions: Iterable[int]
    ) -> list[GameOverview]:
        """Return the game at each version, earliest first, as the latest's sight shows it."""
        wanted = sorted(set(versions))
        if not all(1 <= version <= latest.version for version in wanted):
            raise not_found()
        return [overview_of(table, latest.sight) for table in self._tables(game, wanted)]

    def _tables(self, game: str, wanted: Sequence[int]) -> Iterator[Table]:
        stream, line = Tables.stream(game), self.timeline(game)
        for _, group in groupby(wanted, lambda version: (version - 1) // SPACING):
            near = list(group)
            table = line.kept_before(near[0])
            if table.version in near:
                yield table
            ahead = near[-1] - table.version
            for entry in self._streams.read(stream, table.version, ahead) if ahead else ():
                table = evolve(table, entry)
                if table.version in near:
                    yield table


def _fold_in_thread(so_far: Timeline | None, entries: Sequence[Entry]) -> Timeline:
    return run_in_thread(lambda: timeline.fold(so_far, entries))
