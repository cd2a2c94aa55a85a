from service.features.lessons import api
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.routes += api.routes
