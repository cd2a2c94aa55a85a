"""Routes that take a roster, and give entrants and standings, as CSV."""

from collections.abc import Iterable, Sequence

from flask import Response, request
from marshmallow import Schema
from msgspec.structs import asdict

from domain.events import Json
from domain.schemas import text
from projections.tournament import ENTRANTS
from service.features.tournaments import sheets
from service.features.tournaments.access import Acting, tournament_admin
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.roster import read_roster
from service.features.tournaments.views import EntrantsView
from service.http.limits import UPLOADS
from service.http.routes import Routes, Upload, anyone
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread

routes = Routes("spreadsheets", "Rosters and standings as CSV")
CSV = {200: "text/csv"}
A_ROSTER = Upload(
    1024 * 1024,
    {
        "text/csv": {"schema": {"type": "string"}},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
)


class RosterQuerySchema(Schema):
    encoding = text(40, 0, load_default=None, metadata={"description": "Detected, by default."})


@routes.post(
    "/tournaments/<tournament>/entrants/import",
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
    people = [
        registration.from_roster(acting.before, row)
        for row in run_in_thread(lambda: read_roster(file, encoding))
    ]
    t, entered = registration.enter(acting.tournament, acting.me, people)
    return EntrantsView(acting.show_entrants(t, *entered))


@routes.get("/tournaments/<tournament>/entrants.csv", access=anyone, answers=CSV)
def export_entrants(queries: TournamentQueries, viewer: Viewer, tournament: str) -> Response:
    """The entrants for a spreadsheet. The file is also a roster."""
    columns = ["name", "seed", "club", "status", "checked_in", "id", "player"]
    found = queries.entrants(tournament, queries.read(tournament, ENTRANTS)[ENTRANTS], viewer)
    return _download(f"entrants-{tournament}", columns, map(asdict, found))


@routes.get("/tournaments/<tournament>/standings.csv", access=anyone, answers=CSV)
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
