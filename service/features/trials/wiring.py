from service.eventstore.jobs import Job, one_by_one
from service.eventstore.queues import TRIALS
from service.features.trials import api
from service.features.trials.commands import TrialCommands
from service.features.trials.queries import TrialQueries
from service.features.trials.store import TrialStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(TrialStore, TrialCommands, TrialQueries)
    app.routes += api.routes
    app.jobs[TRIALS] = Job(one_by_one(app[TrialCommands].advance), 1, 60, pause_seconds=0.2)
    app.personal["trials"] = PersonalData(app[TrialQueries].of, app[TrialStore].forget)
