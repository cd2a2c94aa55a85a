from service.features.moderation import api, reports_api
from service.features.moderation.commands import ModerationCommands
from service.features.moderation.queries import ModerationQueries
from service.features.moderation.store import ModerationLog, ReportStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(ModerationLog, ReportStore, ModerationCommands, ModerationQueries)
    app.routes += *reports_api.routes, *api.routes
    app.follow_ups.comparisons[ModerationLog.kind].append(app[ModerationCommands].differences)
    app.personal["reports"] = PersonalData(app[ReportStore].made_by, app[ReportStore].forget)
