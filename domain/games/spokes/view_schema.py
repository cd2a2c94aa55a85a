"""These schemas describe a race's view for the OpenAPI document."""

from marshmallow import Schema, fields

from domain.games.spokes.wheel import COLOURS
from domain.kit import one_of


class BikeStateSchema(Schema):
    seat = fields.Integer(required=True)
    name = fields.String(required=True, metadata={"description": "Its label on the board."})
    team = fields.String(required=True, allow_none=True)
    wheel = fields.List(fields.String(allow_none=True), required=True)
    space = fields.String(required=True, allow_none=True)
    crossings = fields.Integer(required=True)
    marker = fields.Integer(required=True, allow_none=True)
    burst = fields.Boolean(required=True)
    bike_marker = fields.Boolean(required=True)
    turns = fields.Integer(required=True)
    last_spoke = fields.String(required=True, allow_none=True)
    last_route = fields.List(fields.String(), required=True)
    reach = fields.List(fields.Integer(), required=True, metadata={"description": "Usable slots."})
    to_go = fields.Integer(required=True, allow_none=True)


class SpokesStateSchema(Schema):
    spokes = fields.Dict(fields.String(), one_of(COLOURS), required=True)
    bikes = fields.List(fields.Nested(BikeStateSchema), required=True)
    turn = fields.Integer(required=True, allow_none=True)
    supply = fields.List(one_of(COLOURS), required=True)
    last_bike = fields.Integer(required=True, allow_none=True)
