from service.eventstore.jobs import Job, one_by_one
from service.eventstore.queues import ANNOUNCEMENTS, FLOW
from service.features.tournaments import (
    announcements_api,
    api,
    claims_api,
    entrants_api,
    reports_api,
    rounds_api,
    sheets_api,
)
from service.features.tournaments.announcements import Announcements
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.follow_ups import TournamentFollowUps
from service.features.tournaments.handouts import Handouts
from service.features.tournaments.partners import PartnerRequests
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.store import Hooks, Tournaments, TypedNames
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Tournaments, TypedNames, Hooks, TournamentQueries, Snapshots, PartnerRequests, Handouts)
    app.add(TournamentCommands, Registration, ProcessManager, TournamentFollowUps, Announcements)
    app.routes += *api.routes, *entrants_api.routes, *rounds_api.routes, *reports_api.routes
    app.routes += *claims_api.routes, *sheets_api.routes, *announcements_api.routes

    process, follow_ups = app[ProcessManager], app[TournamentFollowUps]
    app.jobs[FLOW] = Job(process.job, 20, lease_seconds=10, pause_seconds=0.5)
    announce = one_by_one(app[Announcements].announce)
    app.jobs[ANNOUNCEMENTS] = Job(announce, 1, lease_seconds=120, pause_seconds=0.5)
    app.follow_ups.comparisons[Tournaments.kind] += follow_ups.names_in_removed, process.differences
    app.personal["tournaments"] = PersonalData(app[TournamentQueries].ids_of)
    app.on_ban.append(follow_ups.entries_of)
    app.on_erasure.append(follow_ups.names_of)
