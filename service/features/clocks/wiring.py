from service.features.clocks import api
from service.features.clocks.commands import HolidayCommands, Timekeeper
from service.features.clocks.queries import ClockQueries
from service.features.clocks.store import Heartbeat, Holidays, Outages
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Holidays, Outages, Heartbeat, ClockQueries, HolidayCommands, Timekeeper)
    app.routes += api.routes
    app.personal["holidays"] = PersonalData(app[ClockQueries].holidays)
