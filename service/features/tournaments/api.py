"""Routes for a tournament as a whole."""

from functools import partial

from flask import Response

from domain.events import Json
from domain.tournament import founding, rounds
from projections.tournament import ALL, overview, tournaments_of
from projections.tournament_views import Overview
from service.eventstore.streams import Streams
from service.features.accounts import names
from service.features.boards.queries import BoardQueries
from service.features.tournaments import schemas
from service.features.tournaments.access import Acting, may_see, tournament_admin
from service.features.tournaments.calendar import calendar_file
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries, Wanted
from service.features.tournaments.registration import Registration
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.store import tournament_stream
from service.features.tournaments.views import (
    AuditView,
    StandingsView,
    TournamentPageView,
    TournamentView,
)
from service.http import scopes
from service.http.event_streams import EVENT_STREAM, event, resumed, server_sent
from service.http.limits import DAY, Rate, RateLimiter
from service.http.routes import Routes, anyone, signed_in
from service.http.schemas import InviteSchema, StreamQuerySchema
from service.http.viewer import Me, Origin, Viewer
from service.runtime.clock import Now

routes = Routes(
    "tournaments",
    "Tournaments. Anybody may read a public one; its admins change it",
    scopes.ORGANISE,
)
ONE = "/tournaments/<tournament>"
CALENDAR = "text/calendar"
TOURNAMENTS_A_DAY = Rate("tournaments", DAY, player=100, shared=True)


def _tidied(terms: Json) -> Json:
    if "name" in terms:
        terms["name"] = names.tidy(terms["name"], longest=100)
    if "description" in terms:
        terms["description"] = names.tidy_lines(terms["description"], "description")
    return terms


@routes.post(
    "/tournaments", access=signed_in, body=schemas.NewTournamentSchema, idempotent=True, status=201
)
def create_tournament(
    commands: TournamentCommands,
    queries: TournamentQueries,
    boards: BoardQueries,
    limiter: RateLimiter,
    now: Now,
    me: Me,
    body: Json,
) -> TournamentView:
    """Set up a tournament. Its creator is its admin."""
    board = boards.to_play_on(body["game"], body["options"], me.id)
    with limiter.creating(tournament_stream(me.new_id()), TOURNAMENTS_A_DAY, me.id):
        created = founding.found(me.id, now=now(), board=board, **_tidied(body))
        tournament, t = commands.create(me, created)
    return queries.tournament(tournament, overview(t), me)


@routes.get("/tournaments", access=anyone, query=schemas.TournamentsQuerySchema)
def list_tournaments(queries: TournamentQueries, viewer: Viewer, query: Json) -> TournamentPageView:
    """Public tournaments, newest first."""
    wanted = Wanted(query.pop("status"), query.pop("game"), public=True)
    return queries.page(ALL, viewer, wanted, **query)


@routes.get("/me/tournaments", access=signed_in, query=schemas.TournamentsQuerySchema)
def list_my_tournaments(queries: TournamentQueries, me: Me, query: Json) -> TournamentPageView:
    """Those that I run or have entered, newest first."""
    wanted = Wanted(query.pop("status"), query.pop("game"))
    return queries.page(tournaments_of(me.id), me, wanted, **query)


@routes.get(ONE, access=may_see, query=InviteSchema)
def show_tournament(
    queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview
) -> TournamentView:
    """The tournament's terms and state."""
    return queries.tournament(tournament, found, viewer)


@routes.get(f"{ONE}/calendar.ics", access=may_see, query=InviteSchema, answers={200: CALENDAR})
def export_calendar(
    viewer: Viewer, origin: Origin, now: Now, tournament: str, found: Overview
) -> Response:
    """The start as an appointment, with a reminder."""
    file = calendar_file(tournament, found, origin, viewer, now())
    headers = {"Content-Disposition": f'attachment; filename="tournament-{tournament}.ics"'}
    return Response(file, mimetype=CALENDAR, headers=headers)


@routes.patch(ONE, access=tournament_admin, body=schemas.TermsChangeSchema)
def change_tournament(
    acting: Acting, process: ProcessManager, now: Now, body: Json
) -> TournamentView:
    """Replace the terms given. A new clock is for the rounds to come."""
    reason, seen = body.pop("reason"), body.pop("seen_version")
    rule = partial(founding.change_terms, changes=_tidied(body), now=now())
    t = acting.execute("change_terms", rule, reason, seen)
    if t.terms.visibility != acting.before.terms.visibility:
        process.settle_tables(acting.tournament)  # Its games follow before this is answered.
    return acting.show(t)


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


@routes.get(f"{ONE}/standings", access=may_see, query=InviteSchema, crowded=True)
def show_standings(
    snapshots: Snapshots, viewer: Viewer, tournament: str, found: Overview
) -> StandingsView:
    """The standings, with each tie-break explained."""
    return snapshots.of(tournament, found, viewer).standings


@routes.get(f"{ONE}/audit", access=may_see, query=InviteSchema, crowded=True)
def show_audit(queries: TournamentQueries, viewer: Viewer, tournament: str) -> AuditView:
    """Who changed what, when and why."""
    return AuditView(queries.audit(tournament, viewer))


@routes.get(f"{ONE}/stream", access=may_see, query=StreamQuerySchema, answers=EVENT_STREAM)
def stream_tournament(streams: Streams, tournament: str, query: Json) -> Response:
    """Server-sent events with the `version` and `type` of each change."""
    batches = (
        [event(e.version, {"version": e.version, "type": e.event.stored_name}) for e in entries]
        for entries in streams.follow(tournament_stream(tournament), resumed(query["after"]))
    )
    return server_sent(batches, extras=query["extras"])
