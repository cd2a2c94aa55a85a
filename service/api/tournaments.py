"""Routes for a tournament as a whole."""

from functools import partial

from flask import Response

from domain.events import Json
from domain.tournament import founding, rounds
from projections.tournament import ALL, overview, tournaments_of
from service.accounts import names
from service.api import tournament_shapes as schemas
from service.api.event_stream import event_stream
from service.api.game_shapes import StreamQuerySchema
from service.api.routes import Routes
from service.api.tournament_shapes import TournamentSchema
from service.http.context import caller, player, velodrome
from service.http.queries import PageQuerySchema
from service.http.quotas import one_more_today
from service.showing.tournaments import (
    read,
    shown_audit,
    shown_standings,
    shown_tournament,
    shown_tournaments,
)
from service.stream_names import tournament_stream
from service.tournaments.desk import Rule, require_admin

routes = Routes("tournaments", "Tournaments. Anybody may read one; its admins change it")


def _change(tournament: str, command: str, rule: Rule, reason: str | None = None) -> Json:
    changed = velodrome().desk.as_admin(tournament, caller(), command, rule, reason)
    return shown_tournament(tournament, overview(changed))


def _tidied(terms: Json) -> Json:
    return terms | ({"name": names.tidy(terms["name"], longest=100)} if "name" in terms else {})


@routes.on(
    "POST /tournaments",
    TournamentSchema,
    status=201,
    body=schemas.NewTournamentSchema,
    idempotent=True,
)
def create_tournament(body: Json) -> Json:
    """Set up a tournament. Its creator is its admin."""
    me = caller()
    with one_more_today(me, "tournament"):
        tournament, t = velodrome().desk.create(me, founding.found(me.player, **_tidied(body)))
    return shown_tournament(tournament, overview(t))


@routes.on("GET /tournaments", schemas.TournamentPageSchema, query=PageQuerySchema, public=True)
def list_tournaments(query: Json) -> Json:
    """Tournaments, newest first."""
    return shown_tournaments(ALL, query["limit"], query["cursor"])


@routes.on("GET /me/tournaments", schemas.TournamentPageSchema, query=PageQuerySchema)
def list_my_tournaments(query: Json) -> Json:
    """Those that I run or have entered, newest first."""
    return shown_tournaments(tournaments_of(player().id), query["limit"], query["cursor"])


@routes.on("GET /tournaments/<tournament>", TournamentSchema, public=True)
def show_tournament(tournament: str) -> Json:
    """The tournament's terms and state."""
    return shown_tournament(tournament, *read(tournament, "overview"))


@routes.on("PATCH /tournaments/<tournament>", TournamentSchema, body=schemas.TermsChangeSchema)
def change_tournament(body: Json, tournament: str) -> Json:
    """Replace the terms given. A new clock is for the rounds to come."""
    reason, seen = body.pop("reason"), body.pop("seen_version")
    rule = partial(founding.change_terms, changes=_tidied(body))
    knowing = velodrome().desk.as_seen(tournament, seen, rule)
    return _change(tournament, "change_terms", knowing, reason)


@routes.on(
    "POST /tournaments/<tournament>/finish",
    TournamentSchema,
    body=schemas.ReasonSchema,
    idempotent=True,
)
def finish_tournament(body: Json, tournament: str) -> Json:
    """End it early, and call off its games. Before the first round, this cancels it."""
    flow = velodrome().flow
    require_admin(velodrome().desk.load(tournament).admins, player().id)
    flow.settle_tables(tournament)  # a game that has just ended counts
    finished = _change(tournament, "finish", rounds.finish, body["reason"])
    flow.settle_tables(tournament)
    return finished


@routes.on(
    "POST /tournaments/<tournament>/admins",
    TournamentSchema,
    body=schemas.SomebodySchema,
    idempotent=True,
)
def add_admin(body: Json, tournament: str) -> Json:
    """Make a player a co-admin."""
    meant = velodrome().desk.player_meant
    return _change(
        tournament, "add_admin", lambda t: founding.add_admin(t, meant(body)), body["reason"]
    )


@routes.on("DELETE /tournaments/<tournament>/admins/<admin>", TournamentSchema)
def remove_admin(tournament: str, admin: str) -> Json:
    """Remove an admin, unless they are the last."""
    return _change(tournament, "remove_admin", partial(founding.remove_admin, player=admin))


@routes.on("GET /tournaments/<tournament>/standings", schemas.StandingsSchema, public=True)
def show_standings(tournament: str) -> Json:
    """The standings, with each tie-break explained."""
    return shown_standings(tournament)


@routes.on("GET /tournaments/<tournament>/audit", schemas.AuditSchema, public=True)
def show_audit(tournament: str) -> Json:
    """Who changed what, when and why."""
    return {"audit": shown_audit(tournament)}


@routes.on(
    "GET /tournaments/<tournament>/stream",
    "text/event-stream",
    query=StreamQuerySchema,
    public=True,
)
def stream_tournament(query: Json, tournament: str) -> Response:
    """Server-sent events with the `version` and `type` of each change."""
    read(tournament, "overview")
    return event_stream(
        tournament_stream(tournament),
        query["after"],
        lambda e: {"version": e.version, "type": e.event.stored_name},
    )
