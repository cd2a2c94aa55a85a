"""Routes for a tournament's entrants."""

from functools import partial

from domain.events import Json
from domain.messages import invalid, msg
from domain.tournament import entry
from projections.tournament_views import Overview
from service.features.accounts import names
from service.features.tournaments import schemas
from service.features.tournaments.access import (
    PREFIX,
    Acting,
    admin_or_entrant,
    any_player,
    may_see,
    tournament_admin,
)
from service.features.tournaments.registration import LONGEST_NAME, Registration
from service.features.tournaments.schemas import NewEntrantSchema, ReasonSchema, SubstituteSchema
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.views import EntrantsView, EntrantView, TournamentView
from service.http import scopes
from service.http.routes import Routes
from service.http.schemas import InviteSchema
from service.http.viewer import Viewer
from service.runtime.clock import Now

routes = Routes("entrants", "Who takes part in a tournament", scopes.ORGANISE, PREFIX)
ONE = "/entrants/<entrant>"
EITHER: tuple[scopes.Scope, ...] = "play", "organise"  # for myself, and for others


@routes.post(
    "/entrants",
    access=any_player,
    scopes=EITHER,
    body=NewEntrantSchema,
    idempotent=True,
    status=201,
)
def add_entrant(acting: Acting, registration: Registration, body: Json) -> EntrantView:
    """Enter somebody, a bot or a pair or, with nobody named, myself. Past the cap, they wait."""
    if acting.before.terms.pairs and "members" not in body:
        raise invalid("members", msg("Entry is in pairs. Name both partners."))
    person = registration.as_meant(acting.before, body, acting.me.id)
    t, [entrant] = registration.enter(
        acting.tournament, acting.me, [person], body["invite"], acting.me.scopes
    )
    return acting.show_entrants(t, entrant)[0]


@routes.get("/entrants", access=may_see, query=InviteSchema, crowded=True)
def list_entrants(
    snapshots: Snapshots, viewer: Viewer, tournament: str, found: Overview
) -> EntrantsView:
    """The entrants, in order of entry."""
    return EntrantsView([*snapshots.of(tournament, found, viewer).field.by_id.values()])


@routes.patch(ONE, access=tournament_admin, body=schemas.SeedingChangeSchema)
def change_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Change an entrant's seed or club."""
    if body.get("club"):
        body["club"] = names.tidy(body["club"], "club", LONGEST_NAME)
    why = {key: body.pop(key) for key in ("reason", "seen_version")}
    return acting.on_entrant(entrant, "change_entrant", partial(entry.change, changes=body), **why)


@routes.post(
    f"{ONE}/check-in", access=admin_or_entrant, scopes=EITHER, body=ReasonSchema, idempotent=True
)
def check_in_entrant(acting: Acting, now: Now, entrant: str, body: Json) -> EntrantView:
    """Check in. Entrants can from `check_in_opens_at` until the first round, and admins always."""
    rule = partial(entry.check_in, by=acting.me.id, now=now())
    return acting.on_entrant(entrant, "check_in", rule, **body)


@routes.post(
    f"{ONE}/drop", access=admin_or_entrant, scopes=EITHER, body=ReasonSchema, idempotent=True
)
def drop_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Not paired again; results so far stand."""
    return acting.on_entrant(entrant, "drop", entry.drop, **body)


@routes.post(f"{ONE}/disqualify", access=tournament_admin, body=ReasonSchema, idempotent=True)
def disqualify_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Ranked last, and taken out of any running game. Their opponents' results stand."""
    return acting.on_entrant(entrant, "disqualify", entry.disqualify, **body)


@routes.post(f"{ONE}/admit", access=tournament_admin, body=ReasonSchema, idempotent=True)
def admit_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Let in from the waiting list, or undo a drop or, even after the end, a disqualification."""
    return acting.on_entrant(entrant, "admit", entry.admit, **body)


@routes.post(f"{ONE}/substitute", access=tournament_admin, body=SubstituteSchema, idempotent=True)
def substitute_entrant(
    acting: Acting, registration: Registration, entrant: str, body: Json
) -> EntrantView:
    """Somebody else takes over the place, with its results and any seat in a running game."""
    if not {"player", "name"} & body.keys():
        raise invalid("name", msg("Say who comes in."))
    person = registration.as_meant(acting.before, body, acting.me.id)
    rule = registration.substitution(acting.tournament, acting.me, person)
    return acting.on_entrant(entrant, "substitute", rule, reason=body["reason"])


@routes.put("/apart", access=tournament_admin, body=schemas.ApartSchema)
def keep_apart(acting: Acting, body: Json) -> TournamentView:
    """Set the pairs of entrants who should not share a table."""
    rule = partial(entry.keep_apart, pairs=body.pop("pairs"))
    return acting.show(acting.execute("keep_apart", rule, **body))
