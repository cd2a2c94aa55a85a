"""Joining an entry that was made by name to a player's account."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.events import Event
from domain.messages import Refusal
from domain.tournament import claims
from domain.tournament.limits import claims_undone
from domain.tournament.state import Tournament
from projections.holders import holder_of
from projections.tournament_views import Holder
from service.features.accounts.queries import person
from service.features.tournaments.commands import Rule, TournamentCommands
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import names_of
from service.features.tournaments.views import ClaimLinkView, ClaimsView, ClaimView
from service.http.viewer import Me, Origin, Viewer
from service.runtime.signer import Signer
from service.storage.hashes import Hashes


@dataclass(frozen=True)
class Claims:
    _tournaments: TournamentCommands
    _queries: TournamentQueries
    _hashes: Hashes
    _signer: Signer

    def rule(self, tournament: str, me: Me, member: int, code: str | None) -> Rule:
        """With the code from an admin's link, the claim is granted. Without, it waits."""

        def claim(t: Tournament, entrant: str) -> Sequence[Event]:
            if code:
                self.require_code(tournament, t, entrant, member, code)
            decide = claims.grant if code or me.acts_as_one_of(t.admins) else claims.request
            return decide(t, entrant, member, me.id)

        return claim

    def require_code(
        self, tournament: str, t: Tournament, entrant: str, member: int, code: str
    ) -> None:
        if not self._signer.matches(code, *_signed(tournament, t, entrant, member)):
            raise Refusal(
                "invalid_link", "This link is incomplete, or the entry has changed hands."
            )

    def show(self, tournament: str, t: Tournament, viewer: Viewer, origin: Origin) -> ClaimsView:
        names = self._queries.names(tournament, (), viewer.language, also=t.claims)
        waiting = [
            ClaimView(
                person(player, names.players, viewer),
                *claim,
                names.of(holder_of(t, claim.entrant).people[claim.member]),
            )
            for player, claim in t.claims.items()
            if player in names.players
        ]
        links = []
        for entrant in t.entrants.values():
            for member, who in enumerate(entrant.people):
                if not (who.player or who.bot):
                    code = self._signer.sign(*_signed(tournament, t, entrant.id, member))
                    url = (
                        f"{origin}/tournaments/{tournament}/claim/{entrant.id}/{member}?code={code}"
                    )
                    name = names.of(Holder(None, who.name_id))
                    links.append(ClaimLinkView(entrant.id, member, name, code, url))
        return ClaimsView(waiting, links)

    def forget(self, player: str) -> None:
        """The names under which the player was on rosters go with their account."""
        for tournament in self._queries.ids_of(player):
            confirmed = self._tournaments.load(tournament).confirmed
            theirs = (name_id for name_id, each in confirmed.items() if each == player)
            self._hashes.drop(names_of(tournament), *theirs)


def _signed(tournament: str, t: Tournament, entrant: str, member: int) -> list[str]:
    """Return what a claim's link signs. A substitute, or an undone claim, makes the link void."""
    name_id, undone = t.entrant(entrant).person(member).name_id, claims_undone(t, entrant, member)
    return ["claim", tournament, name_id, *([str(undone)] if undone else [])]
