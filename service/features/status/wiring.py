from service.features.status import api
from service.features.status.queries import StatusQueries
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(StatusQueries)
    app.routes += api.routes
