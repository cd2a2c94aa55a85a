"""Routes for a tournament's entrants, one by one and as spreadsheets."""

from collections.abc import Iterable, Sequence
from functools import partial

from flask import Response, request
from marshmallow import Schema
from msgspec.structs import asdict

from domain.events import Json
from domain.messages import invalid, msg
from domain.schemas import text
from domain.tournament import entry
from service.features.accounts import names
from service.features.tournaments import schemas, sheets
from service.features.tournaments.access import (
    PREFIX,
    Acting,
    admin_or_entrant,
    any_player,
    tournament_admin,
)
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import LONGEST_NAME, Registration
from service.features.tournaments.roster import read_roster
from service.features.tournaments.schemas import NewEntrantSchema, ReasonSchema, SomebodySchema
from service.features.tournaments.views import EntrantsView, EntrantView, TournamentView
from service.http.limits import UPLOADS
from service.http.routes import Routes, Upload, anyone
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread

routes = Routes("entrants", "Who takes part in a tournament", PREFIX)
sheet_routes = Routes("spreadsheets", "Rosters and standings as CSV", PREFIX)
ONE = "/entrants/<entrant>"
CSV = {200: "text/csv"}
A_ROSTER = Upload(
    1024 * 1024,
    {
        "text/csv": {"schema": {"type": "string"}},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
)


@routes.post("/entrants", access=any_player, body=NewEntrantSchema, idempotent=True, status=201)
def add_entrant(acting: Acting, registration: Registration, body: Json) -> EntrantView:
    """Enter somebody or, with neither `player` nor `name`, myself. Past the cap, they wait."""
    named = body if "name" in body else {"player": acting.me.id} | body
    person = registration.with_account(acting.before, named)
    t, [entrant] = registration.enter(acting.tournament, acting.me, [person], body["invite"])
    return acting.show_entrants(t, entrant)[0]


@routes.get("/entrants", access=anyone)
def list_entrants(queries: TournamentQueries, viewer: Viewer, tournament: str) -> EntrantsView:
    """The entrants, in order of entry."""
    return EntrantsView(queries.all_entrants(tournament, viewer))


@routes.patch(ONE, access=tournament_admin, body=schemas.SeedingChangeSchema)
def change_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Change an entrant's seed or club."""
    if body.get("club"):
        body["club"] = names.tidy(body["club"], "club", LONGEST_NAME)
    why = {key: body.pop(key) for key in ("reason", "seen_version")}
    return acting.on_entrant(entrant, "change_entrant", partial(entry.change, changes=body), **why)


@routes.post(f"{ONE}/check-in", access=admin_or_entrant, body=ReasonSchema, idempotent=True)
def check_in_entrant(acting: Acting, entrant: str, body: Json) -> EntrantView:
    """Check in."""
    return acting.on_entrant(entrant, "check_in", entry.check_in, **body)


@routes.post(f"{ONE}/drop", access=admin_or_entrant, body=ReasonSchema, idempotent=True)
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


@routes.post(f"{ONE}/substitute", access=tournament_admin, body=SomebodySchema, idempotent=True)
def substitute_entrant(
    acting: Acting, registration: Registration, entrant: str, body: Json
) -> EntrantView:
    """Somebody else takes over the place, with its results and any seat in a running game."""
    if not {"player", "name"} & body.keys():
        raise invalid("name", msg("Say who comes in."))
    person = registration.with_account(acting.before, body)
    rule = registration.substitution(acting.tournament, acting.me, person)
    return acting.on_entrant(entrant, "substitute", rule, reason=body["reason"])


@routes.put("/apart", access=tournament_admin, body=schemas.ApartSchema)
def keep_apart(acting: Acting, body: Json) -> TournamentView:
    """Set the pairs of entrants who should not share a table."""
    rule = partial(entry.keep_apart, pairs=body.pop("pairs"))
    return acting.show(acting.execute("keep_apart", rule, **body))


class RosterQuerySchema(Schema):
    encoding = text(40, 0, load_default=None, metadata={"description": "Detected, by default."})


@sheet_routes.post(
    "/entrants/import",
    access=tournament_admin,
    limits=(UPLOADS,),
    query=RosterQuerySchema,
    upload=A_ROSTER,
    idempotent=True,
)
def import_roster(
    acting: Acting, registration: Registration, query: Json, file: bytes
) -> EntrantsView:
    """Enter all of a roster or none of it. It has `name`, and maybe `seed`, `club`, `player`."""
    encoding = query["encoding"] or request.mimetype_params.get("charset")
    rows = run_in_thread(lambda: read_roster(file, encoding))
    people = [registration.from_roster(acting.before, row) for row in rows]
    t, entered = registration.enter(acting.tournament, acting.me, people)
    return EntrantsView(acting.show_entrants(t, *entered))


@sheet_routes.get("/entrants.csv", access=anyone, answers=CSV)
def export_entrants(queries: TournamentQueries, viewer: Viewer, tournament: str) -> Response:
    """The entrants for a spreadsheet. The file is also a roster."""
    columns = ["name", "seed", "club", "status", "checked_in", "id", "player"]
    found = queries.all_entrants(tournament, viewer)
    return _download(f"entrants-{tournament}", columns, map(asdict, found))


@sheet_routes.get("/standings.csv", access=anyone, answers=CSV)
def export_standings(queries: TournamentQueries, viewer: Viewer, tournament: str) -> Response:
    """The standings for a spreadsheet, with a column for each tie-break."""
    shown = queries.standings(tournament, viewer)
    tiebreaks = [each.name for each in shown.tiebreaks]
    columns = ["rank", "name", "club", "points", *tiebreaks, "played", "status", "entrant"]
    rows = (row.tiebreaks | asdict(row) for row in shown.standings)
    return _download(f"standings-{tournament}", columns, rows)


def _download(name: str, columns: Sequence[str], records: Iterable[Json]) -> Response:
    records = (each | {"status": "no_show"} if each["no_show"] else each for each in records)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(sheets.write(columns, records), mimetype="text/csv", headers=headers)
