from service.features.seeding import api
from service.features.seeding.queries import SeedingQueries
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(SeedingQueries)
    app.routes += api.routes
