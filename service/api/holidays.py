"""Routes for holidays."""

from marshmallow import Schema, fields

from domain.events import Json
from domain.rests import HOLIDAY_DAYS_A_YEAR
from domain.shapes import whole
from domain.timestamps import stored
from service.api.game_shapes import moment
from service.api.routes import Routes
from service.http.context import player, velodrome

routes = Routes("holidays", "Days on which my clocks stand still, in games that allow it")


class NewHolidayShape(Schema):
    start = fields.AwareDateTime(
        load_default=None, metadata={"description": "Now, at the earliest."}
    )
    days = whole(1, HOLIDAY_DAYS_A_YEAR, required=True)


class HolidayShape(Schema):
    id = fields.String(required=True)
    start = moment(required=True)
    end = moment(required=True)
    over = fields.Boolean(required=True)


class HolidaysShape(Schema):
    days_a_year = fields.Integer(required=True)
    days_left = fields.Float(required=True, metadata={"description": "In this year, by UTC."})
    holidays = fields.List(fields.Nested(HolidayShape), required=True)


@routes.on("GET /me/holidays", HolidaysShape)
def show() -> Json:
    """My holidays, and the days that I have left."""
    return velodrome().timekeeping.export(player().id)


@routes.on("POST /me/holidays", HolidaysShape, status=201, body=NewHolidayShape)
def book(body: Json) -> Json:
    """Book a holiday."""
    start = body["start"] and stored(body["start"])
    velodrome().timekeeping.book_holiday(player().id, start, body["days"])
    return velodrome().timekeeping.export(player().id)


@routes.on("DELETE /me/holidays/<int:holiday>", HolidaysShape)
def end(holiday: int) -> Json:
    """End a holiday now, or call it off. The unused days come back."""
    velodrome().timekeeping.end_holiday(player().id, holiday)
    return velodrome().timekeeping.export(player().id)
