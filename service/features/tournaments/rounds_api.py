"""Routes for a tournament's rounds and results."""

from functools import partial

from flask import Response, jsonify

from domain.events import Json
from domain.messages import msg, not_found
from domain.tournament import drawing, results, rounds
from projections.tournament_views import RoundView
from projections.views import derive
from service.features.tournaments import schemas
from service.features.tournaments.access import PREFIX, Acting, may_see, tournament_admin
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import ReportedView, RoundsView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes
from service.http.schemas import InviteSchema
from service.http.viewer import Viewer

routes = Routes("rounds", "A tournament's rounds and results", scopes.ORGANISE, PREFIX)
ONE = "/rounds/<int:number>"
DRAWS = Rate("draws", MINUTE, player=120)


@routes.post(
    "/rounds",
    access=tournament_admin,
    limits=(DRAWS,),
    body=schemas.NewRoundSchema,
    idempotent=True,
    answers={201: RoundView, 200: RoundView},
)
def draw_round(acting: Acting, process: ProcessManager, body: Json) -> tuple[Response, int]:
    """Draw a round, and publish it unless told not to. One that exists is answered with 200."""
    t, new = acting.commands.draw(acting.tournament, acting.me, **body)
    process.settle_tables(acting.tournament)  # a worker would, but the answer names the games
    return jsonify(acting.show_round(t, body["number"])), 201 if new else 200


@routes.get("/rounds", access=may_see, query=InviteSchema, crowded=True)
def list_rounds(queries: TournamentQueries, viewer: Viewer, tournament: str) -> RoundsView:
    """Every round. Only admins see a draft."""
    return RoundsView(queries.rounds(tournament, viewer))


@routes.get(ONE, access=may_see, query=InviteSchema, crowded=True)
def show_round(
    queries: TournamentQueries, viewer: Viewer, tournament: str, number: int
) -> RoundView:
    """One round."""
    for each in queries.rounds(tournament, viewer):
        if each.number == number:
            return each
    raise not_found()


@routes.put(f"{ONE}/seats", access=tournament_admin, body=schemas.SeatsSchema)
def reseat_round(acting: Acting, number: int, body: Json) -> RoundView:
    """Change a draft's tables, seats and byes."""
    rule = partial(rounds.reseat, number=number, tables=body.pop("tables"), byes=body.pop("byes"))
    return acting.show_round(acting.execute("reseat", rule, **body), number)


@routes.post(f"{ONE}/publish", access=tournament_admin, body=schemas.SeenSchema, idempotent=True)
def publish_round(acting: Acting, process: ProcessManager, number: int, body: Json) -> RoundView:
    """Publish a draft. Online, its games start."""
    game_id = acting.commands.game_ids(acting.tournament)
    t = acting.execute("publish", partial(rounds.publish, number=number, game_id=game_id), **body)
    process.settle_tables(acting.tournament)
    return acting.show_round(t, number)


@routes.delete(ONE, access=tournament_admin, body=schemas.ChangeSchema)
def discard_round(acting: Acting, process: ProcessManager, number: int, body: Json) -> None:
    """Throw a draft away or, with a reason, withdraw a published round that has no result."""
    rule = partial(rounds.discard, number=number, reason=(body["reason"] or "").strip())
    process.settle_tables(acting.tournament)  # a game that has just ended is a result
    acting.execute("discard", rule, **body)
    process.settle_tables(acting.tournament)


@routes.put(
    f"{ONE}/tables/<int:table>/result", access=tournament_admin, body=schemas.NewResultSchema
)
def report_result(acting: Acting, number: int, table: int, body: Json) -> ReportedView:
    """Report a result, correct one with a reason, or adjudicate a game that is stuck."""
    reason = (body["reason"] or "").strip()
    verdict = {key: body[key] for key in ("places", "absent")}
    rule = partial(results.rule, number=number, table=table, reason=reason, **verdict)
    t = acting.execute("report", rule, reason, body["seen_version"])
    later = [
        each.number for each in t.rounds[number:] if each.published or not drawing.draft_outdated(t)
    ]
    notice = msg("The standings follow this result.")
    if later:
        notice = msg(
            "The standings follow this result. These rounds were drawn before it, "
            "and their tables and results stay: {rounds}.",
            rounds=later,
        )
    return derive(
        ReportedView,
        acting.show_round(t, number),
        rounds_that_stay=later,
        notice=acting.me.localize(notice),
    )


@routes.post("/clocks", access=tournament_admin, body=schemas.ClockChangeSchema, idempotent=True)
def change_clocks(acting: Acting, process: ProcessManager, body: Json) -> RoundView:
    """Extend, pause or resume the clocks of the current round, of one table, or of a hall."""
    change = {key: body.pop(key) for key in ("table", "extend", "paused")}
    t = acting.execute("change_clocks", partial(rounds.change_clocks, **change), **body)
    process.settle_tables(acting.tournament)
    return acting.show_round(t, len(t.published))
