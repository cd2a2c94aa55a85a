"""Routes for holidays."""

from zoneinfo import ZoneInfo

from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.events import Json
from domain.pauses import HOLIDAY_DAYS_A_YEAR, calendar_days, days_from
from domain.schemas import whole
from domain.timestamps import to_millis
from service.api.game_shapes import moment
from service.api.notices import known_zone
from service.api.routes import Routes
from service.http.context import player, velodrome

routes = Routes("holidays", "Days on which my clocks stand still, in games that allow it")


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


class HolidaySchema(Schema):
    id = fields.String(required=True)
    start = moment(required=True)
    end = moment(required=True)
    begun = fields.Boolean(required=True)
    over = fields.Boolean(required=True)


class HolidaysSchema(Schema):
    days_a_year = fields.Integer(required=True)
    days_left = fields.Float(required=True, metadata={"description": "In this year, by UTC."})
    holidays = fields.List(fields.Nested(HolidaySchema), required=True)


@routes.on("GET /me/holidays", HolidaysSchema)
def list_holidays() -> Json:
    """My holidays, and the days that I have left."""
    return velodrome().timekeeping.export(player().id)


@routes.on("POST /me/holidays", HolidaysSchema, status=201, body=NewHolidaySchema)
def book_holiday(body: Json) -> Json:
    """Book a holiday."""
    now, days = velodrome().now(), body["days"]
    if body["first_day"]:
        wanted = calendar_days(body["first_day"], days, ZoneInfo(body["time_zone"]), now)
    else:
        wanted = days_from(body["start"] and to_millis(body["start"]), days, now)
    velodrome().timekeeping.book_holiday(player().id, wanted)
    return velodrome().timekeeping.export(player().id)


@routes.on("DELETE /me/holidays/<int:holiday>", HolidaysSchema)
def end_holiday(holiday: int) -> Json:
    """End a holiday now, or call it off. The unused days come back."""
    velodrome().timekeeping.end_holiday(player().id, holiday)
    return velodrome().timekeeping.export(player().id)
