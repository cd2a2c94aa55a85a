from service.features.games.store import Tables
from service.features.records import api
from service.features.records.commands import RecordCommands
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(RecordCommands)
    app.routes += api.routes
    app.follow_ups.comparisons[Tables.kind].append(app[RecordCommands].names_in_deleted)
    app.on_erasure.append(app[RecordCommands].imports_of)
