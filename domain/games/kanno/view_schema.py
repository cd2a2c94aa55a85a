"""These schemas describe a war's view for the OpenAPI document."""

from marshmallow import Schema, fields

from domain.games.kanno.sides import SIDES
from domain.games.kanno.war import EACH_TURN, FINAL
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


def _by_side(description: str) -> fields.Dict:
    described = {"description": description}
    return fields.Dict(fields.String(), fields.Integer(), required=True, metadata=described)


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
    points = _by_side("What the areas that each side controls are worth.")
    scoring = one_of([EACH_TURN, FINAL], required=True)
    score = _by_side("What each side has scored. Under `final` it is 0 until the war ends.")
    would_add = _by_side("What each side would score, if this turn's control were settled now.")
    odds = fields.Dict(
        fields.String(),
        fields.Dict(fields.String(), fields.Float()),
        required=True,
        metadata={"description": "By shared area, each side's chance of winning a battle there."},
    )
    last_marches = fields.List(fields.Nested(LastMarchSchema), required=True)
