"""Routes for a tournament's entrants."""

from functools import partial

from domain.events import Json
from domain.messages import invalid, msg
from domain.tournament import consent, entry
from projections.tournament_views import Overview
from service.features.tournaments import schemas
from service.features.tournaments.access import (
    PREFIX,
    Acting,
    admin_or_entrant,
    any_player,
    may_see,
    tournament_admin,
)
from service.features.tournaments.registration import Registration
from service.features.tournaments.schemas import (
    ChangeSchema,
    NewEntrantSchema,
    ReasonSchema,
    SubstituteSchema,
)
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
    """Enter somebody, a bot or a pair or, with nobody named, myself. Past the cap, they wait.

    If a player names another account as their partner, the pair is `pending` until that one
    confirms.
    """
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
def change_entrant(
    acting: Acting, registration: Registration, entrant: str, body: Json
) -> EntrantView:
    """Change an entrant's seed or club or, even after the end, correct a name that was typed in."""
    why = {key: body.pop(key) for key in ("reason", "seen_version")}
    rule = registration.correction(acting.tournament, body)
    return acting.on_entrant(entrant, "change_entrant", rule, **why)


@routes.post(
    f"{ONE}/check-in", access=admin_or_entrant, scopes=EITHER, body=ReasonSchema, idempotent=True
)
def check_in_entrant(acting: Acting, now: Now, entrant: str, body: Json) -> EntrantView:
    """Check in. Entrants can from `check_in_opens_at` until the first round, and admins always."""
    rule = acting.as_holder_or_admin(partial(consent.check_in, by=acting.me.id, now=now()))
    return acting.on_entrant(entrant, "check_in", rule, **body)


@routes.post(
    f"{ONE}/drop", access=admin_or_entrant, scopes=EITHER, body=ChangeSchema, idempotent=True
)
def drop_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Take an entrant out of later rounds, or decline to be a partner. Results so far stand."""
    rule = acting.as_holder_or_admin(partial(entry.drop, by=acting.me.id))
    return acting.on_entrant(entrant, "drop", rule, **body)


@routes.post(f"{ONE}/disqualify", access=tournament_admin, body=ChangeSchema, idempotent=True)
def disqualify_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Ranked last, and taken out of any running game. Their opponents' results stand."""
    return acting.on_entrant(entrant, "disqualify", entry.disqualify, **body)


@routes.post(f"{ONE}/admit", access=tournament_admin, body=ChangeSchema, idempotent=True)
def admit_entrant(
    acting: Acting, registration: Registration, entrant: str, body: Json
) -> EntrantView:
    """Let in from the waiting list, or undo a drop or, even after the end, a disqualification.

    Somebody who dropped themselves out must first confirm their entry again.
    """
    return acting.on_entrant(entrant, "admit", registration.admission(acting.me), **body)


@routes.post(f"{ONE}/substitute", access=tournament_admin, body=SubstituteSchema, idempotent=True)
def substitute_entrant(
    acting: Acting, registration: Registration, entrant: str, body: Json
) -> EntrantView:
    """Somebody else takes over the place, with its results and any seat in a running game.

    If they are on the waiting list, they leave it.
    """
    if not {"player", "name"} & body.keys():
        raise invalid("name", msg("Say who comes in."))
    person = registration.as_meant(acting.before, body, acting.me.id)
    rule = registration.substitution(acting.tournament, acting.me, person)
    why = {key: body[key] for key in ("reason", "seen_version")}
    return acting.on_entrant(entrant, "substitute", rule, **why)


@routes.put("/apart", access=tournament_admin, body=schemas.ApartSchema)
def keep_apart(acting: Acting, body: Json) -> TournamentView:
    """Set the pairs of entrants who should not share a table."""
    rule = partial(entry.keep_apart, pairs=body.pop("pairs"))
    return acting.show(acting.execute("keep_apart", rule, **body))
