"""Routes by which players say that an entry is theirs."""

from collections.abc import Sequence
from functools import partial

from domain.events import Event, Json
from domain.tournament import claims, consent
from domain.tournament.state import Tournament
from service.features.tournaments.access import (
    PREFIX,
    Acting,
    admin_or_entrant,
    any_player,
    the_entrant,
    tournament_admin,
)
from service.features.tournaments.claims import Claims
from service.features.tournaments.commands import TournamentCommands, require_admin
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.schemas import NewClaimSchema, UndoClaimSchema
from service.features.tournaments.views import ClaimsView, EntrantView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes
from service.http.scopes import require_any
from service.http.viewer import Me, Origin

routes = Routes("claims", "Joining an entry to an account", scopes.ORGANISE, PREFIX)
CLAIMS = Rate("claims", 10 * MINUTE, player=30, shared=True)


def claimant(
    commands: TournamentCommands,
    queries: TournamentQueries,
    me: Me,
    tournament: str,
    body: Json,
) -> Acting:
    """A player who may see the tournament, or who has the entry's `code`."""
    if body["code"]:
        return Acting(commands, queries, me, tournament, commands.load(tournament))
    return any_player(commands, queries, me, tournament, body["invite"])


@routes.post(
    "/entrants/<entrant>/claim",
    access=claimant,
    scopes=("play",),
    limits=(CLAIMS,),
    body=NewClaimSchema,
    idempotent=True,
)
def claim_entry(acting: Acting, claiming: Claims, entrant: str, body: Json) -> EntrantView:
    """Say that an entry made by name is mine. Without a `code`, it waits for an admin."""
    rule = claiming.rule(acting.tournament, acting.me, body["member"], body["code"])
    return acting.on_entrant(entrant, "claim", rule)


@routes.delete(
    "/entrants/<entrant>/claim",
    access=admin_or_entrant,
    scopes=("play", "organise"),
    body=UndoClaimSchema,
)
def undo_claim(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Give a wrongly claimed entry back to its name. Its results leave the account's rating."""
    member = body.pop("member")

    def undo(t: Tournament, entrant: str, seen: Tournament | None = None) -> Sequence[Event]:
        if t.entrant(entrant).person(member).player != acting.me.id:
            require_any(acting.me.scopes, "organise")
            require_admin(t, acting.me.id)
        return claims.undo(t, entrant, member, seen)

    return acting.on_entrant(entrant, "undo_claim", undo, **body)


@routes.post("/entrants/<entrant>/confirm", access=the_entrant, scopes=("play",), idempotent=True)
def confirm_entry(acting: Acting, entrant: str) -> EntrantView:
    """Say that I take part, so that my results may be rated. It is also how a partner accepts."""
    return acting.on_entrant(entrant, "confirm", partial(consent.confirm, player=acting.me.id))


@routes.get("/claims", access=tournament_admin, scopes=("organise",))
def list_claims(acting: Acting, claiming: Claims, origin: Origin) -> ClaimsView:
    """The claims that wait, and the links that need no approval."""
    return claiming.show(acting.tournament, acting.before, acting.me, origin)


@routes.post("/claims/<player>/approve", access=tournament_admin, idempotent=True)
def approve_claim(acting: Acting, registration: Registration, player: str) -> None:
    """Give the player the entry. If they have entered twice, their other entry is dropped."""
    rule = partial(claims.approve, player=registration.player_meant({"player": player}))
    acting.execute("approve_claim", rule)


@routes.delete("/claims/<player>", access=tournament_admin)
def refuse_claim(acting: Acting, player: str) -> None:
    """Turn a claim down."""
    acting.execute("refuse_claim", partial(claims.refuse, player=player))
