from datetime import date, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from domain.messages import invalid
from domain.pauses import HOLIDAY_DAYS_A_YEAR, BookHoliday, EndHoliday, calendar_days, days_from
from domain.schemas import Between
from domain.timestamps import to_millis
from projections.views import about
from service.features.clocks.commands import HolidayCommands
from service.features.clocks.queries import ClockQueries, HolidaysView
from service.http import scopes
from service.http.requests import Request, TimeZone
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player
from service.runtime.clock import Now

routes = Routes("holidays", "Days on which my clocks stop, in games that allow it", scopes.PLAY)


class NewHolidayRequest(Request):
    start: Annotated[datetime | None, about("Now by default, and never earlier.")] = None
    first_day: Annotated[date | None, about("In place of `start`, for calendar days.")] = None
    time_zone: Annotated[TimeZone, about("The time zone of `first_day`.")] = "UTC"
    days: Annotated[int, Between(1, HOLIDAY_DAYS_A_YEAR)]

    def __post_init__(self) -> None:
        if self.start and self.first_day:
            raise invalid("first_day", "Send either start or first_day.")


@routes.get("/me/holidays", access=signed_in)
def list_holidays(clocks: ClockQueries, me: Player) -> HolidaysView:
    """List my holidays, and the days that I have left."""
    return clocks.holidays(me.id)


@routes.post("/me/holidays", access=signed_in, status=201)
def book_holiday(
    commands: HolidayCommands, clocks: ClockQueries, now: Now, me: Me, body: NewHolidayRequest
) -> HolidaysView:
    """Book a holiday."""
    if body.first_day:
        wanted = calendar_days(body.first_day, body.days, ZoneInfo(body.time_zone), now())
    else:
        wanted = days_from(to_millis(body.start) if body.start else None, body.days, now())
    commands.handle(me.id, BookHoliday(*wanted), me)
    return clocks.holidays(me.id)


@routes.delete("/me/holidays/<int:holiday>", access=signed_in)
def end_holiday(
    commands: HolidayCommands, clocks: ClockQueries, me: Me, holiday: int
) -> HolidaysView:
    """End a holiday now, or call it off. The unused days come back."""
    commands.handle(me.id, EndHoliday(holiday), me)
    return clocks.holidays(me.id)
