"""These comparisons find what a ban, an erasure or a removal has yet to do to tournaments."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from domain.tournament.commands import Withdraw
from service.eventstore.follow_ups import Difference
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Tournaments, TypedNames
from service.storage.database import Database


@dataclass
class TournamentFollowUps:
    _tournaments: Tournaments
    _commands: TournamentCommands
    _queries: TournamentQueries
    _process: ProcessManager
    _typed: TypedNames
    _database: Database

    def entries_of(self, player: str) -> Iterator[Difference]:
        for tournament in self._queries.possibly_of(player):
            yield from self._commands.outstanding(tournament, Withdraw(player))
            # A game that is yet to be made would seat them, so it is made now for them to leave.
            if self._tournaments.load(tournament).entry_of(player):
                found = self._process.differences(tournament)
                yield from (each for each in found if each.about == Tournaments.stream(tournament))

    def names_of(self, player: str) -> Iterator[Difference]:
        """Yield the erasing of the names under which an erased player was on rosters."""
        for tournament in self._queries.possibly_of(player):
            confirmed = self._tournaments.load(tournament).confirmed
            theirs = {name_id for name_id, who in confirmed.items() if who == player}
            yield from self._names(tournament, theirs)

    def names_in_removed(self, tournament: str) -> Iterator[Difference]:
        if self._tournaments.load(tournament).blanked:
            yield from self._names(tournament, self._typed.of(tournament))

    def _names(self, tournament: str, unwanted: Collection[str]) -> Iterator[Difference]:
        def erase() -> None:
            with self._database.purging():
                self._typed.drop(tournament, *unwanted)

        if unwanted and self._typed.of(tournament).keys() & unwanted:
            yield Difference(Tournaments.stream(tournament), "has names that were to go", erase)
