from service.eventstore.jobs import Job
from service.eventstore.queues import RATINGS
from service.features.ratings import api
from service.features.ratings.commands import RatingCommands
from service.features.ratings.queries import RatingQueries
from service.features.ratings.sources import Sources
from service.features.ratings.store import Ledgers
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(Ledgers, Sources, RatingCommands, RatingQueries)
    app.routes += api.routes
    app.jobs[RATINGS] = Job(app[RatingCommands].rate, 100, lease_seconds=10, pause_seconds=1)
