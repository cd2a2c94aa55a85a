from service.features.replay import api, archive_api
from service.features.replay.queries import ReplayQueries
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(ReplayQueries)
    app.routes += *api.watching_routes, *archive_api.routes, *api.routes
