from service.features.statistics import api
from service.features.statistics.queries import Statistics
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(Statistics)
    app.routes += api.routes
