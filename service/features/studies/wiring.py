from service.features.studies import api
from service.features.studies.commands import StudyCommands
from service.features.studies.queries import StudyQueries
from service.features.studies.store import Studies, StudyWords
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Studies, StudyWords, StudyQueries, StudyCommands)
    app.routes += api.routes
    app.follow_ups.comparisons[Studies.kind].append(app[StudyCommands].differences)
    app.personal["studies"] = PersonalData(app[StudyQueries].export)
    app.on_erasure.append(app[StudyCommands].left_by)
