"""These comparisons find what a ban, an erasure or a removal has yet to do to tournaments."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from domain.tournament.commands import Withdraw
from service.eventstore.follow_ups import Difference
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import (
    ExternalIds,
    MessageTexts,
    Texts,
    Tournaments,
    TypedNames,
)
from service.storage.database import Database


@dataclass
class TournamentFollowUps:
    _tournaments: Tournaments
    _commands: TournamentCommands
    _queries: TournamentQueries
    _process: ProcessManager
    _typed: TypedNames
    _ids: ExternalIds
    _messages: MessageTexts
    _database: Database

    def entries_of(self, player: str) -> Iterator[Difference]:
        for tournament in self._queries.possibly_of(player):
            yield from self._commands.outstanding(tournament, Withdraw(player))
            # A game that is yet to be made would seat them, so it is made now for them to leave.
            if self._tournaments.load(tournament).entry_of(player):
                found = self._process.differences(tournament)
                yield from (each for each in found if each.about == Tournaments.stream(tournament))

    def names_of(self, player: str) -> Iterator[Difference]:
        """Yield the erasing of an erased player's names and ids on rosters, and their messages."""
        for tournament in self._queries.possibly_of(player):
            t = self._tournaments.load(tournament)
            theirs = {name_id for name_id, who in t.confirmed.items() if who == player}
            yield from self._erasing(self._typed, tournament, theirs)
            entered = {each.name_id for each in t.entrants.values() if player in each.players}
            yield from self._erasing(self._ids, tournament, theirs | entered)
            sent = {each.id for each in t.messages if each.admin == player}
            yield from self._erasing(self._messages, tournament, sent)

    def names_in_removed(self, tournament: str) -> Iterator[Difference]:
        if self._tournaments.load(tournament).blanked:
            for texts in (self._typed, self._ids, self._messages):
                yield from self._erasing(texts, tournament, texts.of(tournament))

    def _erasing(
        self, texts: Texts, tournament: str, unwanted: Collection[str]
    ) -> Iterator[Difference]:
        def erase() -> None:
            with self._database.purging():
                texts.drop(tournament, *unwanted)

        if unwanted and texts.of(tournament).keys() & unwanted:
            yield Difference(Tournaments.stream(tournament), "has names that were to go", erase)
