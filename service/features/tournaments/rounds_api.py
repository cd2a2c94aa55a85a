"""These routes serve a tournament's rounds and results."""

from flask import Response, jsonify

from domain.messages import msg, not_found
from domain.tournament import commands as c
from domain.tournament import drawing
from domain.tournament.rounds import AlreadyDrawn
from projections.tournament_views import RoundView
from projections.views import derive
from service.features.tournaments import requests
from service.features.tournaments.access import PREFIX, Acting, may_see, tournament_admin
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import ReportedView, RoundsView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes
from service.http.viewer import Viewer

routes = Routes("rounds", "A tournament's rounds and results", scopes.ORGANISE, PREFIX)
ONE = "/rounds/<int:number>"
DRAWS = Rate("draws", MINUTE, player=120)


@routes.post(
    "/rounds", access=tournament_admin, limits=(DRAWS,), answers={201: RoundView, 200: RoundView}
)
def draw_round(acting: Acting, body: requests.NewRoundRequest) -> tuple[Response, int]:
    """Draw a round, and publish it unless told not to. One that exists is answered with 200."""
    try:
        t, status = acting.handle(c.Draw(body.number, body.publish)), 201
    except AlreadyDrawn as found:
        t, status = found.tournament, 200
    return jsonify(acting.show_round(t, body.number)), status


@routes.get("/rounds", access=may_see, crowded=True)
def list_rounds(queries: TournamentQueries, viewer: Viewer, tournament: str) -> RoundsView:
    """List the rounds. Only admins see a draft."""
    return RoundsView(queries.rounds(tournament, viewer))


@routes.get(ONE, access=may_see, crowded=True)
def show_round(
    queries: TournamentQueries, viewer: Viewer, tournament: str, number: int
) -> RoundView:
    """Show one round."""
    for each in queries.rounds(tournament, viewer):
        if each.number == number:
            return each
    raise not_found()


@routes.put(f"{ONE}/seats", access=tournament_admin)
def reseat_round(acting: Acting, number: int, body: requests.SeatsRequest) -> RoundView:
    """Change a draft's tables, seats and byes."""
    t = acting.handle(c.Reseat(number, body.tables, body.byes, **body.why))
    return acting.show_round(t, number)


@routes.post(f"{ONE}/publish", access=tournament_admin)
def publish_round(acting: Acting, number: int, body: requests.SeenRequest) -> RoundView:
    """Publish a draft. Online, its games start."""
    t = acting.handle(c.Publish(number, seen_version=body.seen_version))
    return acting.show_round(t, number)


@routes.delete(ONE, access=tournament_admin)
def discard_round(acting: Acting, number: int, body: requests.ChangeRequest) -> None:
    """Throw a draft away or, with a reason, withdraw a published round that has no result."""
    acting.cups.end_play(acting.tournament, c.Discard(number, **body.why), acting.me)


@routes.put(f"{ONE}/tables/<int:table>/result", access=tournament_admin)
def report_result(
    acting: Acting, number: int, table: int, body: requests.NewResultRequest
) -> ReportedView:
    """Report a result, correct one with a reason, or adjudicate a game that is stuck."""
    t = acting.handle(c.RuleOnResult(number, table, body.outcome, **body.why))
    later = [r.number for r in t.rounds[number:] if r.published or not drawing.draft_outdated(t)]
    notice = msg("The standings follow this result.")
    if later:
        notice = msg(
            "The standings follow this result. These rounds were drawn before it, "
            "and their tables and results stay: {rounds}.",
            rounds=later,
        )
    shown = acting.show_round(t, number)
    return derive(ReportedView, shown, rounds_that_stay=later, notice=acting.me.localize(notice))


@routes.post("/clocks", access=tournament_admin)
def change_clocks(acting: Acting, body: requests.ClockChangeRequest) -> RoundView:
    """Extend, pause or resume the clocks of the current round, of one table, or of a hall."""
    t = acting.handle(c.ChangeClocks(body.table, body.extend, body.paused, **body.why))
    return acting.show_round(t, len(t.published))
