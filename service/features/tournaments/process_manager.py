"""The process manager keeps a tournament and its games in step, and starts its rounds.

No step is remembered. Each run compares the two and mends the difference, so it may be cut short,
repeated, or run twice at once.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from domain.catalogue import GAMES
from domain.messages import Refusal
from domain.table.audience import sight_of
from domain.table.compound import AtVersion
from domain.table.events import Fixture
from domain.tournament import commands as c
from domain.tournament.double_elimination import is_replay_due
from domain.tournament.rounds import start_due
from domain.tournament.tables import opening, rulings
from service.eventstore.follow_ups import Difference
from service.eventstore.outbox import Done
from service.eventstore.streams import id_of, kind_of
from service.features.accounts.queries import PlayerQueries
from service.features.games.commands import GameCommands
from service.features.games.store import Tables
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.store import Tournaments
from service.runtime.clock import Now


@dataclass
class ProcessManager:
    _tournaments: Tournaments
    _commands: TournamentCommands
    _tables: Tables
    _games: GameCommands
    _players: PlayerQueries
    _now: Now

    def job(self, streams: Sequence[str]) -> dict[str, Done]:
        run = {Tournaments.kind: self.run, Tables.kind: self.run_for_game}
        return {stream: run[kind_of(stream)](id_of(stream)) for stream in streams}

    def run(self, tournament: str) -> Done:
        """Settle every table, and start the next round if it is due."""
        tried_at, due = self._now(), start_due(self._tournaments.load(tournament))
        if due and due <= tried_at:
            self._commands.handle(tournament, c.StartOnTime())
        self._withdraw_departed_finalists(tournament)
        t = self._tournaments.load(tournament)
        for difference in self.differences(tournament):
            difference.mend()
        if t.terms.auto_rounds and t.status == "active" and t.rounds[-1].complete:
            with suppress(Refusal):  # Too few are left, which is for an admin to settle.
                self._commands.handle(tournament, c.Draw(len(t.rounds) + 1))
        # A start that is still overdue has failed. Only a change can help, and that comes here.
        due = start_due(t)
        return Done(t.version, None if t.delayed and due and due <= tried_at else due)

    def _withdraw_departed_finalists(self, tournament: str) -> None:
        """A ban or an erasure drops nobody after the end, and a correction may undo that end."""
        t = self._tournaments.load(tournament)
        if t.status == "active" and is_replay_due(t):
            finalists = (t.entrants[each] for each in t.published[-1].field)
            for player in (player for each in finalists for player in each.players):
                if not self._players.can_play(player):
                    self._commands.handle(tournament, c.Withdraw(player))

    def run_for_game(self, game: str) -> Done:
        table = self._tables.load(game)
        fixture, version = table.terms.tournament, table.version
        assert fixture
        self.settle(fixture, game)
        return Done(version)

    def differences(self, tournament: str) -> Iterator[Difference]:
        """Yield each game that is missing, lacks a ruling, or has a result to give."""
        t = self._tournaments.load(tournament)
        unsettled = {
            heat.game: Fixture(tournament, round_.number, table)
            for round_ in (*t.published, *t.withdrawn)
            for table, heat in enumerate(round_.heats, start=1)
            if heat.game and (heat.ruled or not heat.places or t.access_changed)
        }
        tables = self._tables.find_all([*unsettled])  # They share a trip, since few have moved.
        for game, at in unsettled.items() if GAMES[t.game].installed else ():
            heat, table = t.heat_of(game, at.round, at.table), tables.get(game)
            mend = partial(self.settle, at, game)
            if not table:
                if heat:
                    yield Difference(Tournaments.stream(tournament), f"lacks the game {game}", mend)
            elif (table.result and heat and not heat.places) or any(rulings(t, at, game, table)):
                yield Difference(Tables.stream(game), "is out of step with its tournament", mend)

    def settle(self, fixture: Fixture, game: str) -> None:
        """Make one table's game if it is missing, pass rulings to it, and take its result.

        A withdrawn round's games have the same fixtures as those that replace them.
        """
        load, number = self._tournaments.load, fixture.round
        t = load(fixture.id)
        heat = t.heat_of(game, number, fixture.table)
        if not (table := self._tables.find(game)):
            if not heat:
                return
            table = self._games.handle(game, opening(t, fixture, heat))
        # The tournament is read after the game, so no ruling is older than one that it replaces.
        while ruling := next(rulings(load(fixture.id), fixture, game, table), None):
            table = self._games.handle(game, AtVersion(table.version, [(ruling, None, None)]))
        if table.result and heat and not heat.places:
            scores = table.play.scores(sight_of(table, None)) if table.rules.scores_add_up else ()
            result = table.result.places, table.idle, scores
            self._commands.handle(fixture.id, c.TakeResult(number, fixture.table, game, *result))
