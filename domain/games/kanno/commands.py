"""These are a side's commands, and the schemas of a war's input."""

from typing import Annotated

from marshmallow import EXCLUDE, Schema, fields

from domain.games.kanno.realm import MOST_UNITS
from domain.games.kanno.sides import SIDES
from domain.games.kanno.war import MARCHES, PHASES, TURNS
from domain.kit import Command, Flag, Length, many, one_of, text, whole

MOST_SCORE = 100_000


class March(Command, type="march"):
    units: Annotated[tuple[str, ...], Length(1, MOST_UNITS)]
    to: str


class Pass(Command, type="pass"):
    pass


class UnitSchema(Schema):
    class Meta:
        unknown = EXCLUDE  # A position read from a game has more keys, and may be sent back.

    id = text(required=True)
    side = one_of(SIDES, required=True)
    kind = one_of(["general", "band"], required=True)
    skill = whole(0, 3, load_default=None)
    area = text(required=True)
    moved = Flag(load_default=False)


class KannoPositionSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    turn = whole(1, TURNS, load_default=1)
    phase = whole(1, PHASES, load_default=1)
    order = many(one_of(SIDES), len(SIDES), len(SIDES), load_default=lambda: list(SIDES))
    to_move = one_of(SIDES, load_default=None)
    marches_left = fields.Dict(one_of(SIDES), whole(0, MARCHES), load_default=dict)
    marched_this_go = Flag(load_default=False)
    units = many(fields.Nested(UnitSchema), MOST_UNITS, required=True)
    control = fields.Dict(text(), one_of(SIDES, allow_none=True), load_default=dict)
    # It has no default, since a record's given position must load to just what it was stored as.
    score = fields.Dict(one_of(SIDES), whole(0, MOST_SCORE))
