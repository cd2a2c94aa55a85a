"""Routes that take a roster, and give entrants and standings, as CSV."""

from collections.abc import Iterable, Sequence

from flask import Response, request
from marshmallow import Schema

from domain.events import Json
from domain.messages import msg
from domain.schemas import text
from projections.tournament import entrants
from service.api.routes import Routes
from service.api.tournament_shapes import EntrantsSchema
from service.aside import aside
from service.http.asked import asked
from service.http.context import caller, player, velodrome
from service.showing.tournaments import read, shown_entrants, shown_standings
from service.tournaments import sheets
from service.tournaments.desk import require_admin
from service.tournaments.roster import read_roster

routes = Routes("spreadsheets", "Rosters and standings as CSV")

LARGEST_ROSTER = 1024 * 1024
_A_ROSTER = {
    "required": True,
    "content": {
        "text/csv": {"schema": {"type": "string"}},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
}


class RosterQuerySchema(Schema):
    encoding = text(
        40, 0, load_default=None, metadata={"description": "Where the file leaves it in doubt."}
    )


@routes.on(
    "POST /tournaments/<tournament>/entrants/import",
    EntrantsSchema,
    query=RosterQuerySchema,
    idempotent=True,
    requestBody=_A_ROSTER,
)
def import_roster(query: Json, tournament: str) -> Json:
    """Enter all of a roster or none of it. It has `name`, and maybe `seed`, `club`, `player`."""
    desk = velodrome().desk
    t = desk.load(tournament)
    require_admin(t.admins, player().id)
    file = asked().whole_body(LARGEST_ROSTER)
    encoding = query["encoding"] or request.mimetype_params.get("charset")
    people = aside(lambda: read_roster(file, encoding))
    people = [_with_account(person, needed=t.play == "online") for person in people]
    t, entered = desk.enter(tournament, caller(), people)
    everybody = {each["id"]: each for each in entrants(t)}
    return {"entrants": shown_entrants(tournament, [everybody[each] for each in entered])}


@routes.on("GET /tournaments/<tournament>/entrants.csv", "text/csv", public=True)
def export_entrants(tournament: str) -> Response:
    """The entrants for a spreadsheet. The file is also a roster."""
    columns = ["name", "seed", "club", "status", "checked_in", "id", "player"]
    found = shown_entrants(tournament, *read(tournament, "entrants"))
    return _download(f"entrants-{tournament}", columns, found)


@routes.on("GET /tournaments/<tournament>/standings.csv", "text/csv", public=True)
def export_standings(tournament: str) -> Response:
    """The standings for a spreadsheet, with a column for each tie-break."""
    shown = shown_standings(tournament)
    tiebreaks = [each["name"] for each in shown["tiebreaks"]]
    columns = ["rank", "name", "club", "points", *tiebreaks, "played", "status", "entrant"]
    rows = (row["tiebreaks"] | row for row in shown["standings"])
    return _download(f"standings-{tournament}", columns, rows)


def _with_account(person: Json, *, needed: bool) -> Json:
    """An id that is erased, or from another server, leaves the name to go by."""
    if person["player"] and velodrome().players.profile(person["player"]):
        return person
    if not needed:
        return person | {"player": None}
    if found := velodrome().players.find(person["name"]):
        return person | {"player": found.id}
    reason = msg(
        "No player is called “{name}”. Online, entrants need accounts.", name=person["name"]
    )
    raise sheets.fault(person["row"], reason)


def _download(name: str, columns: Sequence[str], records: Iterable[Json]) -> Response:
    records = (each | {"status": "no_show"} if each["no_show"] else each for each in records)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(sheets.write(columns, records), mimetype="text/csv", headers=headers)
