"""These routes concern a tournament as a whole."""

from flask import Response

from domain.catalogue import OTHER
from domain.events import plain
from domain.tournament import commands as c
from domain.tournament import founding
from projections.tournament import ALL, overview, tournaments_of
from projections.tournament_views import Overview
from service.eventstore.streams import Streams
from service.features.boards.queries import BoardQueries
from service.features.tournaments import requests, views
from service.features.tournaments.access import Acting, may_see, tournament_admin
from service.features.tournaments.calendar import calendar_file
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.queries import TournamentQueries, Wanted
from service.features.tournaments.registration import Registration
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.store import Tournaments
from service.http import scopes
from service.http.event_streams import EVENT_STREAM, EventStream, event, resumed
from service.http.limits import DAY, Rate, RateLimiter
from service.http.requests import StreamQuery
from service.http.routes import Routes, anyone, signed_in
from service.http.viewer import Me, Origin, Viewer
from service.runtime.clock import Now

routes = Routes("tournaments", "Tournaments, which their admins run", scopes.ORGANISE)
ONE = "/tournaments/<tournament>"
CALENDAR = "text/calendar"
TOURNAMENTS_A_DAY = Rate("tournaments", DAY, player=100, shared=True)


@routes.post("/tournaments", access=signed_in, status=201)
def create_tournament(
    commands: TournamentCommands,
    queries: TournamentQueries,
    boards: BoardQueries,
    limiter: RateLimiter,
    now: Now,
    me: Me,
    body: requests.NewTournamentRequest,
) -> views.TournamentView:
    """Set up a tournament. Its creator is its admin."""
    board = None if body.game == OTHER else boards.to_play_on(body.game, body.options, me.id)
    with limiter.creating(Tournaments.stream(tournament := me.new_id()), TOURNAMENTS_A_DAY, me.id):
        created = founding.found(me.id, now=now(), board=board, **plain(body))
        t = commands.handle(tournament, c.Create(created), me)
    return queries.tournament(tournament, overview(t), me)


@routes.get("/tournaments", access=anyone)
def list_tournaments(
    queries: TournamentQueries, viewer: Viewer, query: requests.TournamentsQuery
) -> views.TournamentPageView:
    """List the public tournaments, newest first."""
    wanted = Wanted(query.status, query.game, public=True)
    return queries.page(ALL, viewer, wanted, query.limit, query.cursor)


@routes.get("/me/tournaments", access=signed_in)
def list_my_tournaments(
    queries: TournamentQueries, me: Me, query: requests.TournamentsQuery
) -> views.TournamentPageView:
    """List the tournaments that I run or have entered, newest first."""
    wanted = Wanted(query.status, query.game)
    return queries.page(tournaments_of(me.id), me, wanted, query.limit, query.cursor)


@routes.get(ONE, access=may_see)
def show_tournament(
    queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview
) -> views.TournamentView:
    """Show a tournament's terms and state."""
    return queries.tournament(tournament, found, viewer)


@routes.get(f"{ONE}/calendar.ics", access=may_see, answers={200: CALENDAR})
def export_calendar(
    viewer: Viewer, origin: Origin, now: Now, tournament: str, found: Overview
) -> Response:
    """Download the start as a calendar appointment, with a reminder."""
    file = calendar_file(tournament, found, origin, viewer, now())
    headers = {"Content-Disposition": f'attachment; filename="tournament-{tournament}.ics"'}
    return Response(file, mimetype=CALENDAR, headers=headers)


@routes.patch(ONE, access=tournament_admin)
def change_tournament(acting: Acting, body: requests.TermsChangeRequest) -> views.TournamentView:
    """Change the terms that are given. A new clock applies to the rounds to come."""
    changes = {key: value for key, value in plain(body).items() if key not in body.why}
    return acting.show(acting.handle(c.ChangeTerms(changes, **body.why)))


@routes.delete(ONE, access=tournament_admin)
def delete_tournament(acting: Acting) -> None:
    """Delete a tournament that has no result, with its roster. Any games are called off."""
    acting.cups.end_play(acting.tournament, c.Delete(), acting.me)


@routes.post(f"{ONE}/finish", access=tournament_admin)
def finish_tournament(acting: Acting, body: requests.ChangeRequest) -> views.TournamentView:
    """End a tournament early, and call off its games. Before the first round, this cancels it."""
    return acting.show(acting.cups.end_play(acting.tournament, c.Finish(**body.why), acting.me))


@routes.post(f"{ONE}/admins", access=tournament_admin)
def add_admin(
    acting: Acting, registration: Registration, body: requests.SomebodyRequest
) -> views.TournamentView:
    """Make a player a co-admin."""
    player = registration.player_meant(body.player, body.name)
    return acting.show(acting.handle(c.AddAdmin(player, reason=body.reason or None)))


@routes.delete(f"{ONE}/admins/<admin>", access=tournament_admin)
def remove_admin(acting: Acting, admin: str) -> views.TournamentView:
    """Remove an admin, unless they are the last."""
    return acting.show(acting.handle(c.RemoveAdmin(admin)))


@routes.get(f"{ONE}/standings", access=may_see, crowded=True)
def show_standings(
    snapshots: Snapshots, viewer: Viewer, tournament: str, found: Overview
) -> views.StandingsView:
    """Show the standings, with each tie-break explained."""
    return snapshots.of(tournament, found, viewer).standings


@routes.get(f"{ONE}/audit", access=may_see, crowded=True)
def show_audit(queries: TournamentQueries, viewer: Viewer, tournament: str) -> views.AuditView:
    """List who changed what, when and why."""
    return views.AuditView(queries.audit(tournament, viewer))


@routes.get(f"{ONE}/stream", access=may_see, answers=EVENT_STREAM)
def stream_tournament(streams: Streams, tournament: str, query: StreamQuery) -> Response:
    """Follow a tournament as server-sent events, with the `version` and `type` of each change."""
    batches = (
        [event(e.version, {"version": e.version, "type": e.event.stored_name}) for e in entries]
        for entries in streams.follow(Tournaments.stream(tournament), resumed(query.after))
    )
    return EventStream(batches, extras=query.extras)
