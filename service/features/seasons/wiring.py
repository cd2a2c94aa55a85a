from service.features.seasons import api
from service.features.seasons.commands import SeasonCommands
from service.features.seasons.queries import SeasonQueries
from service.features.seasons.store import Seasons
from service.features.seasons.tallies import Tallies
from service.features.tournaments.store import Tournaments
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Seasons, Tallies, SeasonQueries, SeasonCommands)
    app.routes += api.routes
    app.personal["seasons"] = PersonalData(app[SeasonQueries].ids_of)
    app.on_erasure.append(app[SeasonCommands].left_by)
    app.follow_ups.comparisons[Tournaments.kind].append(app[SeasonCommands].counting_deleted)
