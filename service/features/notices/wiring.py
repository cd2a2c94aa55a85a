from service.eventstore.jobs import Job
from service.eventstore.queues import DELIVERIES, NOTICES
from service.features.notices import api, push_api
from service.features.notices.commands import NoticeCommands
from service.features.notices.devices import Devices
from service.features.notices.queries import NoticeQueries
from service.features.notices.sender import NoticeDeliveries
from service.features.notices.store import NoticeStore
from service.outbound.push import Pusher
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(NoticeStore, Pusher, Devices, NoticeCommands, NoticeQueries, NoticeDeliveries)
    app.routes += *api.routes, *push_api.routes
    app.jobs[NOTICES] = Job(app[NoticeCommands].job, 200, 10, pause_seconds=1, busy=10)
    app.jobs[DELIVERIES] = Job(app[NoticeDeliveries].job, 16, lease_seconds=120, pause_seconds=0.5)
    app.personal["notices"] = PersonalData(app[NoticeQueries].settings, app[NoticeStore].forget)
    app.personal["devices"] = PersonalData(app[Devices].endpoints)
