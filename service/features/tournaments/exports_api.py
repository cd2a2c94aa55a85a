"""These routes write a tournament's entrants, results and standings for spreadsheets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from flask import Response
from msgspec.structs import asdict

from domain.events import Json
from projections.tournament_views import Overview, RoundView
from service.features.tournaments import sheets
from service.features.tournaments.access import PREFIX, may_see
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import EntrantView, StandingView
from service.http import scopes
from service.http.routes import Routes
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread

routes = Routes("exports", "Entrants, results and standings as CSV", scopes.ORGANISE, PREFIX)
CSV = {200: "text/csv"}
_RESULT_COLUMNS = (
    *("round", "stage", "table", "seat", "name", "club", "place", "score", "absent"),
    *("group", "bracket", "game", "entrant", "player"),
)


@routes.get("/entrants.csv", access=may_see, answers=CSV)
def export_entrants(
    queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview
) -> Response:
    """Download the entrants as CSV. The file can be imported as a roster."""
    partners = ["member1", "member2"] if found.pairs else []
    columns = ["name", "seed", "club", "status", "checked_in", "id", "player", *partners]
    entrants = queries.all_entrants(tournament, viewer)
    rows = (
        _with_status(each) | {key: m.name for key, m in zip(partners, each.members, strict=True)}
        for each in entrants
    )
    return _download(f"entrants-{tournament}", [*columns, *_id_column(entrants)], rows)


@routes.get("/standings.csv", access=may_see, answers=CSV)
def export_standings(
    queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview
) -> Response:
    """Download the standings as CSV, with a column for each tie-break."""
    shown, entrants = (
        queries.standings(tournament, viewer),
        queries.all_entrants(tournament, viewer),
    )
    columns = ["rank", "name", "club", "points", *(each.name for each in shown.tiebreaks)]
    columns += "played", "status", "entrant", "player"
    columns += ("group", "group_rank") if found.format.groups else ()
    ids = {each.id: {"external_id": each.external_id} for each in entrants}
    rows = (row.tiebreaks | _with_status(row) | ids[row.entrant] for row in shown.standings)
    return _download(f"standings-{tournament}", [*columns, *_id_column(entrants)], rows)


@routes.get("/results.csv", access=may_see, answers=CSV, crowded=True)
def export_results(queries: TournamentQueries, viewer: Viewer, tournament: str) -> Response:
    """Download the published rounds as CSV, with a row for each seat of each table."""
    rounds = [each for each in queries.rounds(tournament, viewer) if each.status != "draft"]
    entrants = queries.all_entrants(tournament, viewer)
    rows = _seats(rounds, {each.id: each for each in entrants})
    return _download(f"results-{tournament}", [*_RESULT_COLUMNS, *_id_column(entrants)], rows)


def _seats(rounds: Sequence[RoundView], entrants: Mapping[str, EntrantView]) -> Iterator[Json]:
    for round_, table in ((each, table) for each in rounds for table in each.tables):
        seated = [entrants[each] for each in table.entrants]
        people = [(e, e.people[n]) for n in range(len(seated[0].people)) for e in seated]
        for seat, (entrant, person) in enumerate(people, start=1):
            yield asdict(table) | {
                "round": round_.number,
                "stage": round_.stage,
                "table": table.number,
                "seat": seat,
                "name": person.name,
                "club": entrant.club,
                "place": (table.places or {}).get(entrant.id),
                "score": (table.scores or {}).get(entrant.id),
                "absent": entrant.id in table.absent,
                "entrant": entrant.id,
                "player": person.player,
                "external_id": entrant.external_id,
            }


def _id_column(entrants: Iterable[EntrantView]) -> list[str]:
    """Return the column of the club's ids, if the reader may see them and there are any."""
    return ["external_id"] if any(each.external_id for each in entrants) else []


def _with_status(row: EntrantView | StandingView) -> Json:
    return asdict(row) | ({"status": "no_show"} if row.no_show else {})


def _download(name: str, columns: Sequence[str], rows: Iterable[Json]) -> Response:
    file = run_in_thread(lambda: sheets.write({each: each for each in columns}, rows))
    return sheets.download(name, file)
