from service.eventstore.jobs import Job, one_by_one
from service.eventstore.queues import REVIEWS
from service.features.coaching import api, lines_api
from service.features.coaching.daily import Dailies
from service.features.coaching.hints import Hints
from service.features.coaching.lines import Lines
from service.features.coaching.reviews import Reviews
from service.features.coaching.store import AidStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(AidStore, Hints, Reviews, Lines, Dailies)
    app.routes += *api.routes, *lines_api.routes
    review = one_by_one(app[Reviews].advance)
    app.jobs[REVIEWS] = Job(review, 1, lease_seconds=30, pause_seconds=0.05)
    app.personal["daily_aids"] = PersonalData(app[AidStore].export, app[AidStore].forget)
