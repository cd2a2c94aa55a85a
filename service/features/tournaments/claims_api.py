"""Players claim and confirm their entries through these routes."""

from domain.tournament import commands as c
from service.features.tournaments import access
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.handouts import Handouts
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.requests import NewClaimRequest, UndoClaimRequest
from service.features.tournaments.store import Tournaments
from service.features.tournaments.views import ClaimsView, EntrantView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes
from service.http.scopes import require_any
from service.http.viewer import Me, Origin

routes = Routes("claims", "Joining an entry to an account", scopes.ORGANISE, access.PREFIX)
CLAIM = "/entrants/<entrant>/claim"
CLAIMS = Rate("claims", 10 * MINUTE, player=30, shared=True)


def claimant(
    cups: TournamentCommands,
    queries: TournamentQueries,
    tournaments: Tournaments,
    me: Me,
    tournament: str,
    body: NewClaimRequest,
) -> access.Acting:
    """A player who may see the tournament, or who has the entry's `code`."""
    t = tournaments.load(tournament) if body.code else queries.state(tournament, me.id, body.invite)
    return access.Acting(cups, queries, me, tournament, t)


@routes.post(CLAIM, access=claimant, scopes=("play",), limits=(CLAIMS,))
def claim_entry(acting: access.Acting, entrant: str, body: NewClaimRequest) -> EntrantView:
    """Say that an entry made by name is mine. Without a `code`, it waits for an admin."""
    claim = c.Claim(entrant, body.member, body.code, acting.me.acts_as_one_of(acting.before.admins))
    return acting.show_entrant(acting.handle(claim), entrant)


@routes.delete(CLAIM, access=access.admin_or_entrant, scopes=("play", "organise"))
def undo_claim(acting: access.Acting, entrant: str, body: UndoClaimRequest) -> EntrantView:
    """Give a wrongly claimed entry back to its name. Its results leave the account's rating."""
    if acting.before.entrant(entrant).person(body.member).player != acting.me.id:
        require_any(acting.me.scopes, "organise")
    t = acting.handle(c.UndoClaim(entrant, body.member, **body.why))
    return acting.show_entrant(t, entrant)


@routes.post("/entrants/<entrant>/confirm", access=access.the_entrant, scopes=("play",))
def confirm_entry(acting: access.Acting, entrant: str) -> EntrantView:
    """Confirm that I take part, so that my results may be rated. A partner accepts this way too."""
    return acting.show_entrant(acting.handle(c.Confirm(entrant)), entrant)


@routes.get("/claims", access=access.tournament_admin, scopes=("organise",))
def list_claims(acting: access.Acting, handouts: Handouts, origin: Origin) -> ClaimsView:
    """List the claims that wait, and the links that claim an entry without approval."""
    return handouts.claims(acting.tournament, acting.before, acting.me, origin)


@routes.post("/claims/<player>/approve", access=access.tournament_admin)
def approve_claim(acting: access.Acting, registration: Registration, player: str) -> None:
    """Give the player the entry. If they have entered twice, their other entry is dropped."""
    acting.handle(c.ApproveClaim(registration.player_meant(player)))


@routes.delete("/claims/<player>", access=access.tournament_admin)
def refuse_claim(acting: access.Acting, player: str) -> None:
    """Turn a claim down."""
    acting.handle(c.RefuseClaim(player))
