from service.eventstore.jobs import Job
from service.eventstore.queues import FLOW
from service.features.tournaments import (
    api,
    claims_api,
    entrants_api,
    exports_api,
    messages_api,
    reports_api,
    rounds_api,
    sheets_api,
)
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.follow_ups import TournamentFollowUps
from service.features.tournaments.handouts import Handouts
from service.features.tournaments.messages import Messages
from service.features.tournaments.partners import PartnerRequests
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.store import TEXTS, Tournaments
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Tournaments, *TEXTS, TournamentQueries, Snapshots, PartnerRequests, Handouts)
    app.add(TournamentCommands, Registration, Messages, ProcessManager, TournamentFollowUps)
    app.routes += *api.routes, *entrants_api.routes, *rounds_api.routes, *reports_api.routes
    app.routes += *claims_api.routes, *sheets_api.routes, *exports_api.routes, *messages_api.routes

    process, follow_ups = app[ProcessManager], app[TournamentFollowUps]
    app.jobs[FLOW] = Job(process.job, 20, lease_seconds=10, pause_seconds=0.5)
    app.follow_ups.comparisons[Tournaments.kind] += follow_ups.names_in_removed, process.differences
    app.personal["tournaments"] = PersonalData(app[TournamentQueries].ids_of)
    app.personal["messages_to_entrants"] = PersonalData(app[Messages].written_by)
    app.on_ban.append(follow_ups.entries_of)
    app.on_erasure.append(follow_ups.names_of)
