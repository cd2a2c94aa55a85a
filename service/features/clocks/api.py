"""Routes for holidays."""

from zoneinfo import ZoneInfo

from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.events import Json
from domain.pauses import HOLIDAY_DAYS_A_YEAR, calendar_days, days_from
from domain.schemas import whole
from domain.timestamps import to_millis
from service.features.clocks.commands import ClockCommands
from service.features.clocks.queries import ClockQueries, HolidaysView
from service.http import scopes
from service.http.routes import Routes, signed_in
from service.http.schemas import known_zone
from service.http.viewer import Player
from service.runtime.clock import Now

routes = Routes(
    "holidays", "Days on which my clocks stand still, in games that allow it", scopes.PLAY
)


class NewHolidaySchema(Schema):
    start = fields.AwareDateTime(
        load_default=None, metadata={"description": "Now, at the earliest."}
    )
    first_day = fields.Date(
        load_default=None, metadata={"description": "In place of `start`, for calendar days."}
    )
    time_zone = fields.String(
        load_default="UTC", validate=known_zone, metadata={"description": "Of `first_day`."}
    )
    days = whole(1, HOLIDAY_DAYS_A_YEAR, required=True)

    @validates_schema
    def _one_or_the_other(self, data: Json, **_: object) -> None:
        if data["start"] and data["first_day"]:
            raise ValidationError("Send either start or first_day.", "first_day")


@routes.get("/me/holidays", access=signed_in)
def list_holidays(clocks: ClockQueries, me: Player) -> HolidaysView:
    """My holidays, and the days that I have left."""
    return clocks.holidays(me.id)


@routes.post("/me/holidays", access=signed_in, body=NewHolidaySchema, status=201)
def book_holiday(
    commands: ClockCommands, clocks: ClockQueries, now: Now, me: Player, body: Json
) -> HolidaysView:
    """Book a holiday."""
    if body["first_day"]:
        wanted = calendar_days(body["first_day"], body["days"], ZoneInfo(body["time_zone"]), now())
    else:
        wanted = days_from(body["start"] and to_millis(body["start"]), body["days"], now())
    commands.book_holiday(me.id, wanted)
    return clocks.holidays(me.id)


@routes.delete("/me/holidays/<int:holiday>", access=signed_in)
def end_holiday(
    commands: ClockCommands, clocks: ClockQueries, me: Player, holiday: int
) -> HolidaysView:
    """End a holiday now, or call it off. The unused days come back."""
    commands.end_holiday(me.id, holiday)
    return clocks.holidays(me.id)
