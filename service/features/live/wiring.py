from service.features.live import api
from service.features.live.personal import PersonalStreams
from service.features.live.queries import LiveQueries
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(LiveQueries, PersonalStreams)
    app.routes += api.routes
