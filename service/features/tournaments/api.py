"""Routes for a tournament as a whole."""

from functools import partial

from flask import Response

from domain.events import Json
from domain.messages import not_found
from domain.tournament import founding, rounds
from projections.tournament import ALL, OVERVIEW, overview, tournaments_of
from service.eventstore.streams import Streams
from service.features.accounts import names
from service.features.tournaments import schemas
from service.features.tournaments.access import Acting, tournament_admin
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.store import tournament_stream
from service.features.tournaments.views import (
    AuditView,
    StandingsView,
    TournamentPageView,
    TournamentView,
)
from service.http.event_streams import EVENT_STREAM, event, resumed, server_sent
from service.http.limits import DAY, Rate, RateLimiter
from service.http.routes import Routes, anyone, signed_in
from service.http.schemas import PageQuerySchema, StreamQuerySchema
from service.http.viewer import Me, Viewer

routes = Routes("tournaments", "Tournaments. Anybody may read one; its admins change it")
ONE = "/tournaments/<tournament>"
TOURNAMENTS_A_DAY = Rate("tournaments", DAY, player=100)


def _tidied(terms: Json) -> Json:
    return terms | ({"name": names.tidy(terms["name"], longest=100)} if "name" in terms else {})


@routes.post(
    "/tournaments", access=signed_in, body=schemas.NewTournamentSchema, idempotent=True, status=201
)
def create_tournament(
    commands: TournamentCommands,
    queries: TournamentQueries,
    limiter: RateLimiter,
    me: Me,
    body: Json,
) -> TournamentView:
    """Set up a tournament. Its creator is its admin."""
    with limiter.creating(tournament_stream(me.new_id()), TOURNAMENTS_A_DAY, me.id):
        tournament, t = commands.create(me, founding.found(me.id, **_tidied(body)))
    return queries.tournament(tournament, overview(t), me)


@routes.get("/tournaments", access=anyone, query=PageQuerySchema)
def list_tournaments(queries: TournamentQueries, viewer: Viewer, query: Json) -> TournamentPageView:
    """Tournaments, newest first."""
    return queries.page(ALL, viewer, **query)


@routes.get("/me/tournaments", access=signed_in, query=PageQuerySchema)
def list_my_tournaments(queries: TournamentQueries, me: Me, query: Json) -> TournamentPageView:
    """Those that I run or have entered, newest first."""
    return queries.page(tournaments_of(me.id), me, **query)


@routes.get(ONE, access=anyone)
def show_tournament(queries: TournamentQueries, viewer: Viewer, tournament: str) -> TournamentView:
    """The tournament's terms and state."""
    return queries.tournament(tournament, queries.read(tournament, OVERVIEW)[OVERVIEW], viewer)


@routes.patch(ONE, access=tournament_admin, body=schemas.TermsChangeSchema)
def change_tournament(acting: Acting, body: Json) -> TournamentView:
    """Replace the terms given. A new clock is for the rounds to come."""
    reason, seen = body.pop("reason"), body.pop("seen_version")
    rule = partial(founding.change_terms, changes=_tidied(body))
    return acting.show(acting.execute("change_terms", rule, reason, seen))


@routes.post(f"{ONE}/finish", access=tournament_admin, body=schemas.ChangeSchema, idempotent=True)
def finish_tournament(acting: Acting, process: ProcessManager, body: Json) -> TournamentView:
    """End it early, and call off its games. Before the first round, this cancels it."""
    process.settle_tables(acting.tournament)  # a game that has just ended counts
    t = acting.execute("finish", rounds.finish, **body)
    process.settle_tables(acting.tournament)
    return acting.show(t)


@routes.post(f"{ONE}/admins", access=tournament_admin, body=schemas.SomebodySchema, idempotent=True)
def add_admin(acting: Acting, registration: Registration, body: Json) -> TournamentView:
    """Make a player a co-admin."""
    rule = partial(founding.add_admin, player=registration.player_meant(body))
    return acting.show(acting.execute("add_admin", rule, body["reason"]))


@routes.delete(f"{ONE}/admins/<admin>", access=tournament_admin)
def remove_admin(acting: Acting, admin: str) -> TournamentView:
    """Remove an admin, unless they are the last."""
    return acting.show(acting.execute("remove_admin", partial(founding.remove_admin, player=admin)))


@routes.get(f"{ONE}/standings", access=anyone)
def show_standings(queries: TournamentQueries, viewer: Viewer, tournament: str) -> StandingsView:
    """The standings, with each tie-break explained."""
    return queries.standings(tournament, viewer)


@routes.get(f"{ONE}/audit", access=anyone)
def show_audit(queries: TournamentQueries, viewer: Viewer, tournament: str) -> AuditView:
    """Who changed what, when and why."""
    return AuditView(queries.audit(tournament, viewer))


@routes.get(f"{ONE}/stream", access=anyone, query=StreamQuerySchema, answers=EVENT_STREAM)
def stream_tournament(streams: Streams, tournament: str, query: Json) -> Response:
    """Server-sent events with the `version` and `type` of each change."""
    if not streams.exists(stream := tournament_stream(tournament)):
        raise not_found()
    batches = (
        [event(e.version, {"version": e.version, "type": e.event.stored_name}) for e in entries]
        for entries in streams.follow(stream, resumed(query["after"]))
    )
    return server_sent(batches, extras=query["extras"])
