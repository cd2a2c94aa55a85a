"""An admin hands these out: the links that claim entries, and the slips that report results."""

from dataclasses import dataclass

from domain.messages import Refusal
from domain.tournament.results import published_heat
from domain.tournament.state import Tournament
from projections.holders import holder_of
from projections.tournament import entrants
from projections.tournament_views import Holder
from service.features.accounts.queries import person
from service.features.tournaments import views
from service.features.tournaments.queries import TournamentQueries
from service.http.viewer import Origin, Viewer


@dataclass
class Handouts:
    _queries: TournamentQueries

    def claims(
        self, tournament: str, t: Tournament, viewer: Viewer, origin: Origin
    ) -> views.ClaimsView:
        names = self._queries.names(tournament, (), viewer.language, also=t.claims)
        waiting = []
        for player, (entry, member) in t.claims.items():
            if player in names.players:
                claimant = person(player, names.players, viewer)
                name = names.of(holder_of(t, entry).people[member])
                waiting.append(views.ClaimView(claimant, entry, member, name))
        codes, links = self._queries.codes(tournament), []
        page = f"{origin}/tournaments/{tournament}"
        for entrant in t.entrants.values():
            for member, who in enumerate(entrant.people):
                if not (who.player or who.bot):
                    code = codes.claim(t, entrant.id, member)
                    url = f"{page}/claim/{entrant.id}/{member}?code={code}"
                    name = names.of(Holder(None, who.name_id))
                    links.append(views.ClaimLinkView(entrant.id, member, name, code, url))
        return views.ClaimsView(waiting, links)

    def slips(
        self, tournament: str, t: Tournament, number: int, viewer: Viewer, origin: Origin
    ) -> list[views.SlipView]:
        published_heat(t, number, 1)
        if t.terms.reporting != "players" or number < len(t.published):
            raise Refusal("no_slips", "Slips are for the latest round, where players report.")
        named = {each.id: each for each in self._queries.entrants(tournament, entrants(t), viewer)}
        slips = []
        for table, heat in enumerate(t.round(number).heats, start=1):
            page, seats = f"{origin}/tournaments/{tournament}/report/{number}/{table}", []
            for seat, code in enumerate(self._queries.codes(tournament).seats(t, number, table)):
                member, n = divmod(seat, len(heat.entrants))
                who = named[heat.entrants[n]]
                url = f"{page}?code={code}"
                seats.append(views.SlipSeatView(who.id, who.people[member].name, code, url))
            slips.append(views.SlipView(table, seats))
        return slips
