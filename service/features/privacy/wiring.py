from functools import partial

from service.features.accounts.store import ACCOUNT, DEPARTED
from service.features.privacy import api
from service.features.privacy.follow_ups import Departures
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(Departures)
    app.routes += *api.player_routes, *api.routes
    app.follow_ups.comparisons[ACCOUNT].append(app[Departures].differences)
    app.follow_ups.comparisons[DEPARTED].append(partial(app[Departures].differences, again=True))
