"""Taking a backup while play goes on. Whatever refers to a thing is read before that thing."""

from collections.abc import Callable, Iterator
from pathlib import Path

from domain.table.state import replay as replay_table
from domain.tournament.evolving import replay
from domain.tournament.state import Heat
from service.eventstore.streams import Streams, id_of, kind_of, only
from service.features.accounts.store import NAMES, account_of
from service.features.backup import archive
from service.features.backup.store import Dump, Fields, Page
from service.features.boards.store import board_stream
from service.features.clocks.store import HEARTBEAT
from service.features.tournaments.store import names_of, tournament_stream
from service.settings import CannotStart
from service.storage.database import Database
from service.storage.hashes import SERVER, Hashes
from service.storage.host import HOST

_REFERRED_TO = (board_stream(""), names_of(""), account_of(""))  # the hashes that streams refer to


class Backup:
    """Only reads, so it works on a Redis that is full."""

    def __init__(self, database: Database, dump: Dump, hashes: Hashes, streams: Streams) -> None:
        self._dump, self._hashes, self._streams = dump, hashes, streams
        self._cuts: dict[str, int] = {}  # how far each tournament was read
        self._games: dict[str, dict[str | None, Heat | None]] = {}  # and its games by then
        if not all(self._hashes.get(SERVER, "format", "secret")):
            raise CannotStart("There is no whole Velodrome store in this Redis to back up.")
        database.open()

    def streams(self) -> int:
        return self._streams.count()

    def secret(self) -> str:
        """Return the store's secret, by which its backups are told from another store's."""
        return self._hashes.get(SERVER, "secret")[0] or ""

    def write(self, path: Path, now: int, advance: Callable[[int], None]) -> None:
        stamp = self._hashes.read(SERVER)
        header = archive.Header(archive.VERSION, int(stamp["format"]), now, stamp)
        archive.write(path, header, self._parts(now, advance))

    def _parts(self, now: int, advance: Callable[[int], None]) -> Iterator[Page | Fields]:
        dump = self._dump
        # The heartbeat is read first, so a restored server counts the backup's time as an outage.
        yield Fields(HEARTBEAT, self._hashes.read(HEARTBEAT) or {"at": str(now)})
        yield from dump.hashes(
            name
            for name in dump.hash_names()
            if name not in (SERVER, HOST, HEARTBEAT, NAMES) and not name.startswith(_REFERRED_TO)
        )
        for batch in self._streams.batches():
            tournaments = only("tournament", batch)
            for page in dump.pages(tournaments):
                self._cuts[page.name] = page.after + len(page.entries)
                yield page
            advance(len(tournaments))
        for batch in self._streams.batches():
            others = [stream for stream in batch if kind_of(stream) != "tournament"]
            yield from dump.pages([stream for stream in others if not self._out_of_step(stream)])
            advance(len(others))
        for prefix in _REFERRED_TO:
            yield from dump.hashes(dump.hash_names(prefix))
        yield from dump.large_hash(NAMES)

    def _out_of_step(self, stream: str) -> bool:
        """Whether this game was drawn, or called off, after its tournament was read.

        A restored tournament makes a missing game again, but can't revive a cancelled one.
        """
        if kind_of(stream) != "game":
            return False
        terms = replay_table(None, self._streams.read(stream, 0, 1)).terms
        if not terms.tournament or terms.imported:
            return False
        games = self._games_of(tournament_stream(terms.tournament.id))
        if id_of(stream) not in games:
            return True
        heat = games[id_of(stream)]
        if not heat or heat.places or heat.called_off:
            return False
        return replay_table(None, self._streams.read(stream)).status == "cancelled"

    def _games_of(self, tournament: str) -> dict[str | None, Heat | None]:
        """Each game's table, or None where its round was withdrawn."""
        if tournament not in self._cuts:
            return {}
        if tournament not in self._games:
            t = replay(None, self._streams.read(tournament, 0, self._cuts[tournament]))
            withdrawn = dict.fromkeys(heat.game for each in t.withdrawn for heat in each.heats)
            self._games[tournament] = withdrawn | {heat.game: heat for heat in t.published_heats}
        return self._games[tournament]
