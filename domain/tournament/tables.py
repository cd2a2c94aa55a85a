"""An online tournament says what each of its games must be, and which rulings it lacks."""

from collections.abc import Iterator

from domain.catalogue import GAMES
from domain.table import commands as c
from domain.table.compound import Open
from domain.table.events import Fixture
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.tournament.results import by_seat
from domain.tournament.state import Heat, Tournament


def opening(t: Tournament, fixture: Fixture, heat: Heat) -> Open:
    """Return the command that makes a table's game."""
    people = t.people_at(heat)
    terms = agree_terms(
        *(t.game, GAMES[t.game].as_stored(t.options), len(people)),
        board=t.board,
        clock=t.terms.clock,
        tournament=fixture,
        visibility="private" if t.is_private(t.round(fixture.round)) else "public",
        rated=bool(t.terms.rated),
    )
    seating = [c.AddBot(one.bot) if one.bot else c.Join(str(one.player)) for one in people]
    return Open(terms, seating)


def rulings(t: Tournament, fixture: Fixture, game: str, table: Table) -> Iterator[c.Ruling]:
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
    ruled = by_seat(t, heat) if heat.ruled else None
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
