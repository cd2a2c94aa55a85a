"""Routes for a tournament's rounds and results."""

from collections.abc import Callable, Sequence
from functools import partial

from flask import Response, jsonify

from domain.events import Event, Json
from domain.messages import msg, not_found
from domain.tournament import drafts, rounds
from domain.tournament.state import Tournament
from projections import tournament as views
from service.api import tournament_shapes as schemas
from service.api.routes import Routes
from service.api.tournament_shapes import RoundSchema
from service.http.context import caller, localized, velodrome
from service.showing.tournaments import visible_rounds
from service.tournaments.desk import require_admin

routes = Routes("rounds", "A tournament's rounds and results")

ONE = "/tournaments/<tournament>/rounds/<int:number>"
_OPTIONAL = {"required": False}
_DRAWN_ALREADY = {
    200: {
        "description": "It was drawn already.",
        "content": {"application/json": {"schema": RoundSchema}},
    }
}


def _shown(t: Tournament, number: int) -> Json:
    return list(views.rounds(t))[number - 1]


def _change(
    tournament: str, command: str, rule: Callable[..., Sequence[Event]], body: Json
) -> Tournament:
    desk = velodrome().desk
    knowing = desk.as_seen(tournament, body["seen_version"], rule)
    return desk.as_admin(tournament, caller(), command, knowing, body.get("reason"))


@routes.on(
    "POST /tournaments/<tournament>/rounds",
    RoundSchema,
    status=201,
    body=schemas.NewRoundSchema,
    idempotent=True,
    responses=_DRAWN_ALREADY,
)
def draw_round(body: Json, tournament: str) -> Response:
    """Draw a round, and publish it unless told not to. One that exists is not drawn again."""
    t, new = velodrome().desk.draw(tournament, caller(), body["number"], publish=body["publish"])
    velodrome().flow.settle_tables(tournament)  # a worker would, but the answer names the games
    response = jsonify(_shown(t, body["number"]))
    response.status_code = 201 if new else 200
    return response


@routes.on("GET /tournaments/<tournament>/rounds", schemas.RoundsSchema, public=True)
def list_rounds(tournament: str) -> Json:
    """Every round. Only admins see a draft."""
    return {"rounds": visible_rounds(tournament)}


@routes.on(f"GET {ONE}", RoundSchema, public=True)
def show_round(tournament: str, number: int) -> Json:
    """One round."""
    for each in visible_rounds(tournament):
        if each["number"] == number:
            return each
    raise not_found()


@routes.on(f"PUT {ONE}/seats", RoundSchema, body=schemas.SeatsSchema)
def reseat_round(body: Json, tournament: str, number: int) -> Json:
    """Change a draft's tables, seats and byes."""
    rule = partial(rounds.reseat, number=number, tables=body["tables"], byes=body["byes"])
    return _shown(_change(tournament, "reseat", rule, body), number)


@routes.on(
    f"POST {ONE}/publish",
    RoundSchema,
    body=schemas.SeenSchema,
    idempotent=True,
    requestBody=_OPTIONAL,
)
def publish_round(body: Json, tournament: str, number: int) -> Json:
    """Publish a draft. Online, its games start."""
    game_id = velodrome().desk.game_ids(tournament)
    t = _change(
        tournament, "publish", partial(rounds.publish, number=number, game_id=game_id), body
    )
    velodrome().flow.settle_tables(tournament)
    return _shown(t, number)


@routes.on(f"DELETE {ONE}", None, status=204, body=schemas.ChangeSchema, requestBody=_OPTIONAL)
def discard_round(body: Json, tournament: str, number: int) -> None:
    """Throw a draft away or, with a reason, withdraw a published round that has no result."""
    flow, reason = velodrome().flow, (body["reason"] or "").strip()
    require_admin(velodrome().desk.load(tournament).admins, caller().player)
    flow.settle_tables(tournament)  # a game that has just ended is a result
    _change(tournament, "discard", partial(rounds.discard, number=number, reason=reason), body)
    flow.settle_tables(tournament)


@routes.on(
    f"PUT {ONE}/tables/<int:table>/result", schemas.ReportedSchema, body=schemas.NewResultSchema
)
def report_result(body: Json, tournament: str, number: int, table: int) -> Json:
    """Report a result, correct one with a reason, or adjudicate a game that is stuck."""
    reason = (body["reason"] or "").strip()
    rule = partial(rounds.rule, number=number, table=table, places=body["places"], reason=reason)
    t = _change(tournament, "report", rule, body | {"reason": reason})
    later = [each.number for each in t.rounds[number:] if each.published or not drafts.outdated(t)]
    notice = (
        msg(
            "The standings follow this result. These rounds were drawn before it, "
            "and their tables and results stay: {rounds}.",
            rounds=later,
        )
        if later
        else msg("The standings follow this result.")
    )
    return _shown(t, number) | {"rounds_that_stay": later, "notice": localized(notice)}


@routes.on(
    "POST /tournaments/<tournament>/clocks",
    RoundSchema,
    body=schemas.ClockChangeSchema,
    idempotent=True,
)
def change_clocks(body: Json, tournament: str) -> Json:
    """Extend, pause or resume the clocks of the current round, or of one of its tables."""
    change = {key: body[key] for key in ("table", "extend", "paused")}
    t = _change(tournament, "change_clocks", partial(rounds.change_clocks, **change), body)
    velodrome().flow.settle_tables(tournament)
    return _shown(t, len(t.published))
