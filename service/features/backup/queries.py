"""A backup is taken while play goes on, so whatever refers to a thing is read before it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from domain.table.state import replay as replay_table
from domain.tournament.evolving import replay
from domain.tournament.state import Heat
from service.eventstore.streams import Streams, id_of, kind_of, only
from service.features.backup import archive
from service.features.backup.store import Dump, Fields, Page
from service.features.tournaments.store import Tournaments
from service.settings import CannotStart
from service.storage.database import Database


class Backup:
    """A backup only reads, so it works on a Redis that is full."""

    def __init__(self, database: Database, dump: Dump, streams: Streams) -> None:
        self._dump, self._database, self._streams = dump, database, streams
        self._cuts: dict[str, int] = {}  # Each tournament was read up to this version.
        self._games: dict[str, dict[str | None, Heat | None]] = {}  # It had these games by then.
        if not database.stamp().keys() >= {"format", "secret"}:
            raise CannotStart("There is no whole Velodrome store in this Redis to back up.")
        database.open()

    def streams(self) -> int:
        return self._streams.count()

    def secret(self) -> str:
        """Return the store's secret, by which its backups are told from another store's."""
        return self._database.stamp().get("secret", "")

    def write(self, path: Path, now: int, advance: Callable[[int], None]) -> None:
        stamp = self._database.stamp()
        header = archive.Header(archive.VERSION, int(stamp["format"]), now, stamp)
        archive.write(path, header, self._parts(now, advance))

    def _parts(self, now: int, advance: Callable[[int], None]) -> Iterator[Page | Fields]:
        dump = self._dump
        yield from dump.referring_hashes(now)
        for batch in self._streams.batches():
            tournaments = only(Tournaments.kind, batch)
            for page in dump.pages(tournaments):
                self._cuts[page.name] = page.after + len(page.entries)
                yield page
            advance(len(tournaments))
        for batch in self._streams.batches():
            others = [stream for stream in batch if kind_of(stream) != "tournament"]
            yield from dump.pages([stream for stream in others if not self._out_of_step(stream)])
            advance(len(others))
        yield from dump.referred_hashes()

    def _out_of_step(self, stream: str) -> bool:
        """Return whether this game was drawn, or called off, after its tournament was read.

        A restored tournament makes a missing game again, but can't revive a cancelled one.
        """
        if kind_of(stream) != "game":
            return False
        terms = replay_table(None, self._streams.read(stream, 0, 1)).terms
        if not terms.tournament or terms.imported:
            return False
        games = self._games_of(Tournaments.stream(terms.tournament.id))
        if id_of(stream) not in games:
            return True
        heat = games[id_of(stream)]
        if not heat or heat.places or heat.called_off:
            return False
        return replay_table(None, self._streams.read(stream)).status == "cancelled"

    def _games_of(self, tournament: str) -> dict[str | None, Heat | None]:
        """Return each game's heat by the game's id, or None where its round was withdrawn."""
        if tournament not in self._cuts:
            return {}
        if tournament not in self._games:
            t = replay(None, self._streams.read(tournament, 0, self._cuts[tournament]))
            withdrawn = dict.fromkeys(heat.game for each in t.withdrawn for heat in each.heats)
            self._games[tournament] = withdrawn | {heat.game: heat for heat in t.published_heats}
        return self._games[tournament]
