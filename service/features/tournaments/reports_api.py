"""The players in a hall report their own results through these routes."""

from domain.messages import Refusal
from domain.tournament import commands as c
from projections.tournament import table_views
from projections.tournament_views import TableView
from service.eventstore.idempotency import Caller
from service.features.tournaments.access import PREFIX, Acting, tournament_admin
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.handouts import Handouts
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.requests import NewReportRequest
from service.features.tournaments.views import SlipsView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes
from service.http.viewer import Origin, Viewer

routes = Routes("reports", "Results from the players in a hall", scopes.ORGANISE, PREFIX)
ROUND = "/rounds/<int:number>"
REPORTS = Rate("reports", MINUTE, player=60, address=2000)


def at_the_table(
    queries: TournamentQueries, viewer: Viewer, tournament: str, body: NewReportRequest
) -> None:
    """A player at that table, or anybody with the `code` of one of its seats."""
    if not body.code:
        if not viewer.id:
            raise Refusal("unauthenticated", "Sign in, or use the code on your slip.")
        queries.visible(tournament, viewer.id, None)


@routes.post(
    f"{ROUND}/tables/<int:table>/reports", access=at_the_table, scopes=("play",), limits=(REPORTS,)
)
def report_places(
    cups: TournamentCommands,
    viewer: Viewer,
    tournament: str,
    number: int,
    table: int,
    body: NewReportRequest,
) -> TableView:
    """Say how my table ended. It is the result once an opponent agrees and nobody differs."""
    report = c.ReportPlaces(number, table, body.outcome, body.code)
    t = cups.handle(tournament, report, Caller(viewer.id) if viewer.id else None)
    return table_views(t.round(number), only=table)[0]


@routes.get(f"{ROUND}/slips", access=tournament_admin, scopes=("organise",))
def list_slips(acting: Acting, handouts: Handouts, origin: Origin, number: int) -> SlipsView:
    """List each seat's secret code, to print. The codes end when the next round begins."""
    return SlipsView(handouts.slips(acting.tournament, acting.before, number, acting.me, origin))
