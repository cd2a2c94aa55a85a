"""Players report results: by their accounts, or by the code that is printed beside their seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.events import Event
from domain.messages import Refusal
from domain.tournament import results
from domain.tournament.state import Tournament
from projections.tournament import entrants
from service.eventstore.idempotency import Caller
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import SlipSeatView, SlipView
from service.http.viewer import Origin, Viewer
from service.runtime.signer import Signer


class At(NamedTuple):
    tournament: str
    round: int
    table: int


@dataclass(frozen=True)
class Slips:
    _tournaments: TournamentCommands
    _queries: TournamentQueries
    _signer: Signer

    def of_round(
        self, tournament: str, t: Tournament, number: int, viewer: Viewer, origin: Origin
    ) -> list[SlipView]:
        results.published_heat(t, number, 1)
        if t.terms.reporting != "players" or number < len(t.published):
            raise Refusal("no_slips", "Slips are for the latest round, where players report.")
        named = {each.id: each for each in self._queries.entrants(tournament, entrants(t), viewer)}
        slips = []
        for table, heat in enumerate(t.round(number).heats, start=1):
            page, seats = f"{origin}/tournaments/{tournament}/report/{number}/{table}", []
            for seat, parts in enumerate(_signed(t, At(tournament, number, table))):
                member, n = divmod(seat, len(heat.entrants))
                who, code = named[heat.entrants[n]], self._signer.sign(*parts)
                name = who.people[member].name
                seats.append(SlipSeatView(who.id, name, code, f"{page}?code={code}"))
            slips.append(SlipView(table, seats))
        return slips

    def seat_of(self, t: Tournament, at: At, player: str | None, code: str | None) -> int:
        if code:
            drawn = 0 < at.round <= len(t.published) and 0 < at.table <= len(
                t.round(at.round).heats
            )
            for seat, parts in enumerate(_signed(t, at) if drawn else ()):
                if self._signer.matches(code, *parts):
                    return seat
            raise Refusal(
                "not_a_player", "This code is wrong, or the tables have been drawn again."
            )
        seated = [
            each.player for each in t.people_at(results.published_heat(t, at.round, at.table))
        ]
        if not player or player not in seated:
            raise Refusal("not_a_player", "You have no seat at this table.")
        return seated.index(player)

    def report(
        self,
        at: At,
        player: str | None,
        code: str | None,
        places: Mapping[str, int],
        absent: Sequence[str],
    ) -> Tournament:
        """Store a report. Once the next round has begun, a code can only repeat what it said."""

        def rule(t: Tournament) -> Sequence[Event]:
            seat = self.seat_of(t, at, player, code)
            events = results.report(t, at.round, at.table, seat, places, absent)
            if events and code and at.round < len(t.published):
                raise Refusal("not_a_player", "The next round has begun. Ask an admin.")
            return events

        caller = Caller(player) if player else None
        return self._tournaments.execute(at.tournament, caller, "report_places", rule)


def _signed(t: Tournament, at: At) -> list[tuple[str, ...]]:
    """By seat, what its code signs. Another draw, or a substitute, makes it another code."""
    place = "seat", *map(str, (*at, t.withdrawals(at.round)))
    return [(*place, each.name_id) for each in t.people_at(t.heat(at.round, at.table))]
