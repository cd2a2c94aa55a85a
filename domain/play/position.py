"""A position is a state as one reader is shown it, in JSON."""

from functools import cache
from typing import Any

import msgspec
from marshmallow import Schema, fields

from domain.events import Json, plain
from domain.kit.game import AnyGame
from domain.messages import Message
from domain.play.judging import legal_moves
from domain.play.schemas import usual_setting
from domain.play.sight import Sight
from domain.play.state import Play


class PlainStateSchema(Schema):
    state = fields.Dict(required=True, metadata={"description": "The game's own state."})
    scores = fields.List(fields.Integer(allow_none=True), required=True)
    moves = fields.List(fields.Dict(), required=True, metadata={"description": "The legal moves."})


def position_schema(rules: AnyGame) -> Schema:
    return rules.position.schema if rules.position else PlainStateSchema()


def position_of(play: Play, sight: Sight) -> Json:
    if own := play.rules.position:
        return own.view(play.seen(sight))
    seat = chooser(play, sight)
    return {
        "state": plain(play.seen(sight)),
        "scores": play.scores(sight),
        "moves": [] if seat is None else [move.as_json() for move in legal_moves(play, seat)],
    }


def chooser(play: Play, sight: Sight) -> int | None:
    """Return the seat whose moves a reader is shown: their own, or else the only open mover's."""
    waiting = play.waiting_for
    if sight.seat in waiting:
        return sight.seat
    return None if play.secret or play.rules.movers else next(iter(waiting), None)


def shown_in(rules: AnyGame, position: Json) -> Any:
    """Return what a picture or a prompt is given: the state, or the game's own form of it."""
    if rules.position:
        return position
    return msgspec.convert(position["state"], _state_type(rules), str_keys=True)


def prompt(rules: AnyGame, position: Json, seat: int) -> Message | None:
    return rules.own(rules.prompt(shown_in(rules, position), seat)) if rules.prompt else None


@cache
def _state_type(rules: AnyGame) -> type:
    return type(rules.first_state(usual_setting(rules)))
