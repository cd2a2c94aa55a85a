"""Keeping a tournament and its games in step.

No step is remembered. Each run compares the two and mends the difference, so it may be cut short,
repeated, or run twice at once.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from domain.messages import Refusal
from domain.table import commands as c
from domain.table.events import Fixture
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from domain.tournament import results, rounds
from domain.tournament.events import Person
from domain.tournament.state import Tournament
from service.eventstore.outbox import Done
from service.features.games.commands import GameCommands
from service.features.tournaments.commands import TournamentCommands


class ProcessManager:
    def __init__(self, tournaments: TournamentCommands, games: GameCommands) -> None:
        self._tournaments, self._games = tournaments, games

    def run(self, tournament: str) -> Done:
        """Settle every table, and start the next round if it is due."""
        tried_at = self._tournaments.start_on_time(tournament)
        t = self.settle_tables(tournament)
        if t.terms.auto_rounds and t.status == "active" and t.rounds[-1].complete:
            with suppress(Refusal):  # too few are left, which is for an admin to settle
                self._tournaments.draw(tournament, None, len(t.rounds) + 1, publish=True)
        # A start that is still overdue has failed. Only a change can help, and that comes here.
        due = rounds.start_due(t)
        return Done(t.version, None if t.delayed and due and due <= tried_at else due)

    def run_for_game(self, game: str) -> Done:
        """Settle one game's table."""
        table = self._games.find(game)
        fixture = table.terms.tournament if table else None
        assert fixture
        return Done(self.settle(self._tournaments.load(fixture.id), fixture, game).version)

    def settle_tables(self, tournament: str) -> Tournament:
        t = self._tournaments.load(tournament)
        unsettled = {
            heat.game: Fixture(tournament, round_.number, table)
            for round_ in (*t.published, *t.withdrawn)
            for table, heat in enumerate(round_.heats, start=1)
            if heat.game and (heat.ruled or not heat.places or t.access_changed)
        }
        tables = self._games.find_all([*unsettled])  # in one trip, since few have anything new
        for game, fixture in unsettled.items():
            if _out_of_step(t, fixture, game, tables.get(game)):
                self.settle(t, fixture, game)
        return t

    def settle(self, t: Tournament, fixture: Fixture, game: str) -> Table:
        """Make one table's game if it is missing, pass rulings to it, and take its result.

        A withdrawn round's games have the same fixtures as those that replace them.
        """
        heat = t.heat_of(game, fixture.round, fixture.table)
        if heat and not self._games.find(game):
            people = t.people_at(heat)
            terms = agree_terms(
                t.game,
                t.options,
                len(people),
                board=t.board,
                clock=t.terms.clock,
                tournament=fixture,
                visibility="private" if t.is_private(t.round(fixture.round)) else "public",
                rated=bool(t.terms.rated),
            )
            self._games.open(game, terms, partial(_seat, people))

        def pass_rulings(uow: UnitOfWork) -> None:
            latest = self._tournaments.load(fixture.id)
            while ruling := next(_rulings(latest, fixture, game, uow.table), None):
                uow.execute(ruling)

        table = self._games.execute(game, None, pass_rulings)
        if (result := table.result) and heat and not heat.places:
            take = partial(
                results.take_result,
                number=fixture.round,
                table=fixture.table,
                game=game,
                places=result.places,
                idle=table.idle,
            )
            self._tournaments.execute(fixture.id, None, "take_result", take)
        return table


def _seat(people: list[Person], uow: UnitOfWork) -> None:
    for each in people:
        uow.execute(c.AddBot(each.bot) if each.bot else c.Join(str(each.player)))


def _out_of_step(t: Tournament, fixture: Fixture, game: str, table: Table | None) -> bool:
    heat = t.heat_of(game, fixture.round, fixture.table)
    if not table:
        return bool(heat)
    return bool(table.result and heat and not heat.places) or any(_rulings(t, fixture, game, table))


def _rulings(t: Tournament, fixture: Fixture, game: str, table: Table) -> Iterator[c.Ruling]:
    """Yield what the tournament says that the game doesn't show yet."""
    heat = t.heat_of(game, fixture.round, fixture.table)  # It has none if it was withdrawn.
    round_ = t.round(fixture.round) if heat else t.withdrawn_with(game)
    access = c.SetVisibility("private" if t.is_private(round_) else "public", t.hidden)
    if access != c.SetVisibility(table.terms.visibility, table.hidden_with_tournament):
        yield access
    if table.status == "cancelled":
        return
    if not heat or (heat.called_off and not heat.places):
        yield c.CallOff()
        return
    ruled = results.by_seat(t, heat) if heat.ruled else None
    if ruled and (not table.result or table.result.places != ruled):
        yield c.Adjudicate(ruled)
    if table.status != "active":
        return
    for number, (seat, person) in enumerate(zip(table.seats, t.people_at(heat), strict=True)):
        entrant = t.entrants[heat.entrants[number % len(heat.entrants)]]
        if not seat.retired and entrant.status == "disqualified":
            yield c.Disqualify(number)
        elif not seat.retired and person.player and person.player != seat.player:
            yield c.Substitute(number, person.player)
    if table.terms.clock and heat.extended > table.extended:
        yield c.ExtendClocks(heat.extended - table.extended)
    if table.terms.clock and heat.paused != table.clocks.paused:
        yield c.PauseClocks(heat.paused)
