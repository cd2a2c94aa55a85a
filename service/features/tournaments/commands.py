"""Changing a tournament. The rules are functions in `domain.tournament`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from random import Random

from domain.events import Event
from domain.log import Cause, Entry, numbered
from domain.messages import Refusal, not_found
from domain.tournament import entry, founding, limits, rounds
from domain.tournament.events import TournamentCreated
from domain.tournament.evolving import evolve
from domain.tournament.state import Tournament
from service.eventstore.idempotency import Caller
from service.eventstore.repository import Repository
from service.features.tournaments.store import tournament_stream
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.runtime.threads import run_in_thread
from service.storage.locks import Locks

Rule = Callable[..., Sequence[Event]]  # given the tournament


def require_admin(t: Tournament, player: str | None) -> None:
    if player not in t.admins:
        raise Refusal("not_an_admin", "Only an admin of this tournament can do that.")


class TournamentCommands:
    def __init__(
        self, repository: Repository[Tournament], locks: Locks, signer: Signer, now: Now
    ) -> None:
        self._repository, self._locks, self._signer, self._now = repository, locks, signer, now

    def load(self, tournament: str) -> Tournament:
        return self._repository.load(tournament_stream(tournament)).state

    def create(self, caller: Caller, created: TournamentCreated) -> tuple[str, Tournament]:
        tournament, cause = caller.new_id(), Cause({"type": "create"}, caller.id)
        return tournament, self._repository.execute(
            tournament_stream(tournament),
            lambda t: [] if t else numbered(cause, [created], 0, self._now()),
            caller.idempotency,
        )

    def execute(
        self,
        tournament: str,
        caller: Caller | None,
        command: str,
        rule: Rule,
        reason: str | None = None,
        seen_version: int | None = None,
        admin_only: bool = False,
    ) -> Tournament:
        """Store what `rule` decides. With no caller, the server itself is acting.

        If the caller last saw an older version, `rule` is also given that one, as `seen`.
        """
        self._locks.wait_for(tournament_stream(tournament))
        return self._execute(tournament, caller, command, rule, reason, seen_version, admin_only)

    def _drawing(
        self, tournament: str, caller: Caller | None, command: str, rule: Rule
    ) -> Tournament:
        """Other changes wait for it, since each would make a slow draw begin again."""
        with self._locks.hold(tournament_stream(tournament)):
            return self._execute(tournament, caller, command, rule, None, None, admin_only=True)

    def _execute(
        self,
        tournament: str,
        caller: Caller | None,
        command: str,
        rule: Rule,
        reason: str | None,
        seen_version: int | None,
        admin_only: bool,
    ) -> Tournament:
        stream = tournament_stream(tournament)
        described = {"type": command} | ({"reason": reason} if reason else {})
        cause = Cause(described, caller.id if caller else None)

        def decide(t: Tournament | None) -> list[Entry]:
            if not t:
                raise not_found()
            if caller and admin_only:
                require_admin(t, caller.id)  # again, in case they have just been removed
            if seen_version and seen_version < t.version:
                events = rule(t, seen=self._repository.at(stream, seen_version))
            else:
                events = rule(t)
            if caller:
                limits.require_room(t, events)
            return numbered(cause, events, t.version, self._now())

        return self._repository.execute(stream, decide, caller.idempotency if caller else None)

    def draw(
        self, tournament: str, caller: Caller | None, number: int, *, publish: bool
    ) -> tuple[Tournament, bool]:
        """Also returns whether this request drew the round, rather than finding it drawn."""
        found, game_id = False, self.game_ids(tournament) if publish else None

        def rule(t: Tournament) -> Sequence[Event]:
            nonlocal found
            found = number <= len(t.rounds)
            if t.held and not caller:
                return []
            return run_in_thread(lambda: rounds.draw(t, number, Random(), game_id))

        return self._drawing(tournament, caller, "draw", rule), not found

    def start_on_time(self, tournament: str) -> int:
        """Begin the first round if it is due, and return the time by which that was judged."""
        now, due = self._now(), rounds.start_due(self.load(tournament))
        if due and due <= now:
            ids = self.game_ids(tournament)
            start = partial(rounds.start_on_time, now=now, random=Random(), game_id=ids)
            self._drawing(tournament, None, "start", lambda t: run_in_thread(lambda: start(t)))
        return now

    def moderate(self, tournament: str, event: Event) -> None:
        """Store a moderator's decision. They are named in their own log, and not in this one."""

        def rule(t: Tournament) -> Sequence[Event]:
            return [] if evolve(t, event) == t else [event]

        self.execute(tournament, None, "moderate", rule)

    def game_ids(self, tournament: str) -> rounds.GameId:
        """Fixed ahead, so that whoever makes a table's game, however often, makes the same one."""

        def game_id(number: int, table: int, withdrawals: int) -> str:
            again = [str(withdrawals)] if withdrawals else []
            return self._signer.sign("table", tournament, str(number), str(table), *again)

        return game_id

    def withdraw(self, tournament: str, player: str) -> None:
        """For a player who is erased or banned, and must not be paired or count as an admin."""

        def leave(t: Tournament) -> Sequence[Event]:
            events = list[Event]()
            for each in t.entrants.values() if t.running else ():
                if player in each.players:
                    events += entry.drop(reduce(evolve, events, t), each.id)
            return events

        self.execute(tournament, None, "drop", leave)
        with suppress(Refusal):  # the last admin stays until the host has named another
            remove = partial(founding.remove_admin, player=player)
            self.execute(tournament, None, "remove_admin", remove)
