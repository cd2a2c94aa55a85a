from service.features.drafts import api
from service.features.drafts.commands import DraftCommands
from service.features.drafts.queries import DraftQueries
from service.features.drafts.store import DraftStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(DraftStore, DraftCommands, DraftQueries)
    app.routes += api.routes
    of = app[DraftStore].of
    app.personal["drafts"] = PersonalData(lambda who: of(who).all(), lambda who: of(who).erase())
