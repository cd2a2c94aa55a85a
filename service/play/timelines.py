"""Finding a game's earlier tables, without replaying it from the start for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from domain.log import Entry
from domain.messages import not_found
from domain.table.state import Table, evolve
from projections import timeline
from projections.timeline import SPACING, Timeline
from service.aside import aside
from service.replayer import Replayer
from service.storage.streams import Streams

CACHED_TIMELINES = 100  # each holds many tables


class Timelines(Replayer[Timeline]):
    def __init__(self, streams: Streams) -> None:
        super().__init__(streams, _fold_aside, CACHED_TIMELINES)

    def tables(self, stream: str, versions: Iterable[int]) -> Iterator[Table]:
        """The table at each version, earliest first."""
        line, wanted = self.load(stream).state, sorted(set(versions))
        if not all(1 <= version <= line.table.version for version in wanted):
            raise not_found()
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


def _fold_aside(so_far: Timeline | None, entries: Sequence[Entry]) -> Timeline:
    return aside(lambda: timeline.fold(so_far, entries))
