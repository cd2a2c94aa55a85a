from service.features.lobby import api
from service.features.lobby.queries import LobbyQueries
from service.features.lobby.records import PlayerRecords
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(LobbyQueries, PlayerRecords)
    app.routes += *api.player_routes, *api.routes
