"""Routes for a tournament's entrants."""

from functools import partial

from domain.events import Json
from domain.messages import invalid, msg
from domain.tournament import entry
from domain.tournament.state import Tournament
from projections.tournament import ENTRANTS, entrants, overview
from service.eventstore.idempotency import Caller
from service.features.accounts import names
from service.features.tournaments import schemas
from service.features.tournaments.access import admin_or_entrant, tournament_admin
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import LONGEST_NAME, Registration
from service.features.tournaments.schemas import ReasonSchema
from service.features.tournaments.views import (
    EntrantsView,
    EntrantView,
    TournamentView,
)
from service.http.routes import Routes, anyone
from service.http.viewer import Player, Viewer

routes = Routes("entrants", "Who takes part in a tournament")
ONE = "/tournaments/<tournament>/entrants/<entrant>"


def admin_or_newcomer(commands: TournamentCommands, me: Player, tournament: str) -> Tournament:
    """An admin may enter anybody. Other players enter themselves, if the terms allow it."""
    return commands.load(tournament)


def _shown(
    queries: TournamentQueries, viewer: Viewer, tournament: str, t: Tournament, entrant: str
) -> EntrantView:
    return queries.entrants(tournament, [row for row in entrants(t) if row.id == entrant], viewer)[
        0
    ]


@routes.post(
    "/tournaments/<tournament>/entrants",
    access=admin_or_newcomer,
    body=schemas.NewEntrantSchema,
    idempotent=True,
    status=201,
)
def add_entrant(
    registration: Registration,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    t: Tournament,
    body: Json,
) -> EntrantView:
    """Enter somebody or, with neither `player` nor `name`, myself. Past the cap, they wait."""
    person = registration.with_account(
        t, body if "name" in body else {"player": caller.player} | body
    )
    t, [entrant] = registration.enter(tournament, caller, [person], body["invite"])
    return _shown(queries, viewer, tournament, t, entrant)


@routes.get("/tournaments/<tournament>/entrants", access=anyone)
def list_entrants(queries: TournamentQueries, viewer: Viewer, tournament: str) -> EntrantsView:
    """The entrants, in order of entry."""
    return EntrantsView(
        queries.entrants(tournament, queries.read(tournament, ENTRANTS)[ENTRANTS], viewer)
    )


@routes.patch(ONE, access=tournament_admin, body=schemas.SeedingChangeSchema)
def change_entrant(
    commands: TournamentCommands,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    body: Json,
) -> EntrantView:
    """Change an entrant's seed or club."""
    if body.get("club"):
        body["club"] = names.tidy(body["club"], "club", LONGEST_NAME)
    rule = partial(entry.change, entrant=entrant, changes=body)
    t = commands.as_admin(
        tournament, caller, "change_entrant", rule, body["reason"], body["seen_version"]
    )
    return _shown(queries, viewer, tournament, t, entrant)


@routes.post(f"{ONE}/check-in", access=admin_or_entrant, body=ReasonSchema, idempotent=True)
def check_in_entrant(
    commands: TournamentCommands,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    body: Json,
) -> EntrantView:
    """Check in."""
    rule = partial(entry.check_in, entrant=entrant)
    t = commands.execute(tournament, caller, "check_in", rule, body["reason"])
    return _shown(queries, viewer, tournament, t, entrant)


@routes.post(f"{ONE}/drop", access=admin_or_entrant, body=ReasonSchema, idempotent=True)
def drop_entrant(
    commands: TournamentCommands,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    body: Json,
) -> EntrantView:
    """Not paired again; results so far stand."""
    rule = partial(entry.drop, entrant=entrant)
    t = commands.execute(tournament, caller, "drop", rule, body["reason"])
    return _shown(queries, viewer, tournament, t, entrant)


@routes.post(f"{ONE}/disqualify", access=tournament_admin, body=ReasonSchema, idempotent=True)
def disqualify_entrant(
    commands: TournamentCommands,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    body: Json,
) -> EntrantView:
    """Ranked last, and taken out of any running game. Their opponents' results stand."""
    rule = partial(entry.disqualify, entrant=entrant)
    t = commands.as_admin(tournament, caller, "disqualify", rule, body["reason"])
    return _shown(queries, viewer, tournament, t, entrant)


@routes.post(f"{ONE}/admit", access=tournament_admin, body=ReasonSchema, idempotent=True)
def admit_entrant(
    commands: TournamentCommands,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    body: Json,
) -> EntrantView:
    """Let in from the waiting list, or undo a drop or, even after the end, a disqualification."""
    rule = partial(entry.admit, entrant=entrant)
    t = commands.as_admin(tournament, caller, "admit", rule, body["reason"])
    return _shown(queries, viewer, tournament, t, entrant)


@routes.post(
    f"{ONE}/substitute", access=tournament_admin, body=schemas.SomebodySchema, idempotent=True
)
def substitute_entrant(
    registration: Registration,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    t: Tournament,
    entrant: str,
    body: Json,
) -> EntrantView:
    """Somebody else takes over the place, with its results and any seat in a running game."""
    if not {"player", "name"} & body.keys():
        raise invalid("name", msg("Say who comes in."))
    t = registration.substitute(tournament, caller, entrant, registration.with_account(t, body))
    return _shown(queries, viewer, tournament, t, entrant)


@routes.put("/tournaments/<tournament>/apart", access=tournament_admin, body=schemas.ApartSchema)
def keep_apart(
    commands: TournamentCommands,
    queries: TournamentQueries,
    caller: Caller,
    viewer: Viewer,
    tournament: str,
    body: Json,
) -> TournamentView:
    """Set the pairs of entrants who should not share a table."""
    rule = partial(entry.keep_apart, pairs=body.pop("pairs"))
    t = commands.as_admin(tournament, caller, "keep_apart", rule, **body)
    return queries.tournament(tournament, overview(t), viewer)
