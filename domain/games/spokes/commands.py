"""These are a rider's commands, and the schemas of a race's input."""

from typing import Annotated

from marshmallow import EXCLUDE, Schema, fields

from domain.games.spokes.race import FINISH
from domain.games.spokes.wheel import COLOURS, SLOTS
from domain.kit import Between, Command, Flag, Length, many, one_of, text, whole

LONGEST_ROUTE = 500


class PlaceBike(Command, type="place_bike"):
    space: str


class TakeTurn(Command, type="take_turn"):
    slot: Annotated[int, Between(0, SLOTS - 1)]
    spoke: str
    route: Annotated[tuple[str, ...], Length(0, LONGEST_ROUTE)]
    bike: Annotated[int | None, Between(0, 99)] = None


class BikeSchema(Schema):
    class Meta:
        unknown = EXCLUDE  # A position read from a game has more keys, and may be sent back.

    seat = whole(0, 5, required=True)
    space = text(required=True)
    crossings = whole(-20, FINISH - 1, load_default=0)
    wheel = many(one_of(COLOURS, allow_none=True), SLOTS, SLOTS, required=True)
    marker = whole(0, SLOTS - 1, load_default=None)
    burst = Flag(load_default=False)
    bike_marker = Flag(load_default=False)


class SpokesPositionSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    spokes = fields.Dict(text(), one_of(COLOURS), required=True)
    bikes = many(fields.Nested(BikeSchema), 6, 1, required=True)
    turn = whole(0, 5, load_default=0)
    supply = many(one_of(COLOURS), len(COLOURS), load_default=list)
