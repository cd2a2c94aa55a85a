"""Routes for a tournament's entrants."""

from functools import partial

from domain.events import Json
from domain.messages import invalid, msg
from domain.tournament import entry
from projections.tournament import ENTRANTS
from service.features.accounts import names
from service.features.tournaments import schemas
from service.features.tournaments.access import (
    Acting,
    admin_or_entrant,
    any_player,
    tournament_admin,
)
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import LONGEST_NAME, Registration
from service.features.tournaments.schemas import ReasonSchema
from service.features.tournaments.views import (
    EntrantsView,
    EntrantView,
    TournamentView,
)
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

routes = Routes("entrants", "Who takes part in a tournament")
ONE = "/tournaments/<tournament>/entrants/<entrant>"


@routes.post(
    "/tournaments/<tournament>/entrants",
    access=any_player,
    body=schemas.NewEntrantSchema,
    idempotent=True,
    status=201,
)
def add_entrant(acting: Acting, registration: Registration, body: Json) -> EntrantView:
    """Enter somebody or, with neither `player` nor `name`, myself. Past the cap, they wait."""
    person = registration.with_account(
        acting.before, body if "name" in body else {"player": acting.me.id} | body
    )
    t, [entrant] = registration.enter(acting.tournament, acting.me, [person], body["invite"])
    return acting.show_entrants(t, entrant)[0]


@routes.get("/tournaments/<tournament>/entrants", access=anyone)
def list_entrants(queries: TournamentQueries, viewer: Viewer, tournament: str) -> EntrantsView:
    """The entrants, in order of entry."""
    return EntrantsView(
        queries.entrants(tournament, queries.read(tournament, ENTRANTS)[ENTRANTS], viewer)
    )


@routes.patch(ONE, access=tournament_admin, body=schemas.SeedingChangeSchema)
def change_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Change an entrant's seed or club."""
    if body.get("club"):
        body["club"] = names.tidy(body["club"], "club", LONGEST_NAME)
    rule = partial(entry.change, entrant=entrant, changes=body)
    t = acting.execute("change_entrant", rule, body["reason"], body["seen_version"])
    return acting.show_entrants(t, entrant)[0]


@routes.post(f"{ONE}/check-in", access=admin_or_entrant, body=ReasonSchema, idempotent=True)
def check_in_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Check in."""
    rule = partial(entry.check_in, entrant=entrant)
    t = acting.commands.execute(acting.tournament, acting.me, "check_in", rule, body["reason"])
    return acting.show_entrants(t, entrant)[0]


@routes.post(f"{ONE}/drop", access=admin_or_entrant, body=ReasonSchema, idempotent=True)
def drop_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Not paired again; results so far stand."""
    rule = partial(entry.drop, entrant=entrant)
    t = acting.commands.execute(acting.tournament, acting.me, "drop", rule, body["reason"])
    return acting.show_entrants(t, entrant)[0]


@routes.post(f"{ONE}/disqualify", access=tournament_admin, body=ReasonSchema, idempotent=True)
def disqualify_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Ranked last, and taken out of any running game. Their opponents' results stand."""
    rule = partial(entry.disqualify, entrant=entrant)
    t = acting.execute("disqualify", rule, body["reason"])
    return acting.show_entrants(t, entrant)[0]


@routes.post(f"{ONE}/admit", access=tournament_admin, body=ReasonSchema, idempotent=True)
def admit_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Let in from the waiting list, or undo a drop or, even after the end, a disqualification."""
    rule = partial(entry.admit, entrant=entrant)
    t = acting.execute("admit", rule, body["reason"])
    return acting.show_entrants(t, entrant)[0]


@routes.post(
    f"{ONE}/substitute", access=tournament_admin, body=schemas.SomebodySchema, idempotent=True
)
def substitute_entrant(
    acting: Acting, registration: Registration, entrant: str, body: Json
) -> EntrantView:
    """Somebody else takes over the place, with its results and any seat in a running game."""
    if not {"player", "name"} & body.keys():
        raise invalid("name", msg("Say who comes in."))
    t = registration.substitute(
        acting.tournament, acting.me, entrant, registration.with_account(acting.before, body)
    )
    return acting.show_entrants(t, entrant)[0]


@routes.put("/tournaments/<tournament>/apart", access=tournament_admin, body=schemas.ApartSchema)
def keep_apart(acting: Acting, body: Json) -> TournamentView:
    """Set the pairs of entrants who should not share a table."""
    rule = partial(entry.keep_apart, pairs=body.pop("pairs"))
    t = acting.execute("keep_apart", rule, **body)
    return acting.show(t)
