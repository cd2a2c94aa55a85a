"""This is the handler of tournaments. The rules are in `domain/tournament/decider.py`."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from random import Random

from domain.events import Command
from domain.tournament import commands as c
from domain.tournament.codes import Codes
from domain.tournament.decider import TournamentLookups
from domain.tournament.state import Tournament
from service.eventstore.handler import Handler
from service.eventstore.idempotency import Caller
from service.features.tournaments.store import Tournaments
from service.runtime.signer import Signer
from service.storage.locks import Locks


@dataclass
class TournamentCommands(Handler[Tournament]):
    _repository: Tournaments
    _locks: Locks
    _signer: Signer

    slow = c.Draw, c.StartOnTime

    def look_up(
        self, id: str, t: Tournament | None, command: Command, by: str | None
    ) -> TournamentLookups:
        version = command.seen_version if isinstance(command, c.Change) else None
        seen = self._repository.at(id, version) if t and version and version < t.version else None
        return TournamentLookups(Codes(id, self._signer.sign), Random(), seen)

    def lock(self, stream: str, command: Command) -> AbstractContextManager[object]:
        """Hold the lock for a draw, which any change would restart, and for a change of names."""
        if isinstance(command, (*self.slow, c.Enter, c.Substitute, c.ChangeEntrant)):
            return self._locks.hold(stream)
        self._locks.wait_for(stream)
        return nullcontext()

    def end_play(
        self, tournament: str, command: c.Finish | c.Discard | c.Delete, caller: Caller
    ) -> Tournament:
        """Handle a command that calls games off. One that has just ended counts as a result."""
        self._follow_ups.hurry(Tournaments.stream(tournament))
        return self.handle(tournament, command, caller)
