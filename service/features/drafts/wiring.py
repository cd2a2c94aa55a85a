from service.eventstore.queues import CLOCKS
from service.features.drafts import api
from service.features.drafts.commands import DraftCommands
from service.features.drafts.orders import StandingOrders
from service.features.drafts.queries import DraftQueries
from service.features.drafts.store import DRAFTS, DraftStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(DraftStore, DraftQueries, StandingOrders, DraftCommands)
    app.routes += api.routes
    # Workers that come back late must not time out a player whose order was waiting for them.
    app.jobs[CLOCKS] = app.jobs[CLOCKS]._replace(
        run=app[StandingOrders].before(app.jobs[CLOCKS].run)
    )
    app.follow_ups.comparisons[DRAFTS].append(app[StandingOrders].just_given)
    of = app[DraftStore].of
    app.personal["drafts"] = PersonalData(lambda who: of(who).all(), lambda who: of(who).erase())
