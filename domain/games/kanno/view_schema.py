"""These schemas describe a war's view for the OpenAPI document."""

from marshmallow import Schema, fields

from domain.games.kanno.sides import SIDES
from domain.kit import one_of


class UnitStateSchema(Schema):
    id = fields.String(required=True)
    side = one_of(SIDES, required=True)
    kind = one_of(["general", "band"], required=True)
    area = fields.String(required=True)
    skill = fields.Integer(metadata={"description": "Only a general has a skill."})
    moved = fields.Boolean(required=True)
    pinned = fields.Boolean(required=True)


class LastMarchSchema(Schema):
    side = one_of(SIDES, required=True)
    origin = fields.String(required=True)
    to = fields.String(required=True)


class KannoStateSchema(Schema):
    turn = fields.Integer(required=True)
    turns = fields.Integer(required=True)
    phase = fields.Integer(required=True)
    order = fields.List(one_of(SIDES), required=True)
    to_move = fields.String(required=True, allow_none=True)
    marches_left = fields.Dict(fields.String(), fields.Integer(), required=True)
    marched_this_go = fields.Boolean(required=True)
    units = fields.List(fields.Nested(UnitStateSchema), required=True)
    control = fields.Dict(fields.String(), one_of(SIDES), required=True)
    points = fields.Dict(fields.String(), fields.Integer(), required=True)
    last_marches = fields.List(fields.Nested(LastMarchSchema), required=True)
