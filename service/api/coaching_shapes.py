"""Requests and answers about hints, reviews and the daily solo."""

from marshmallow import Schema, fields

from domain.schemas import one_of
from service.api.game_shapes import GameSchema, by_game
from service.coaching.daily import DAILY_GAMES


class AdviceSchema(Schema):
    command = by_game("Command", required=True)
    text = fields.String(required=True)


class HintSchema(AdviceSchema):
    version = fields.Integer(required=True, metadata={"description": "Send as expected_version."})
    seat = fields.Integer(required=True)


class MarkedTurnSchema(Schema):
    version = fields.Integer(required=True, metadata={"description": "As in the history."})
    before = fields.Integer(required=True, metadata={"description": "The version it was made at."})
    text = fields.String(required=True)
    gain = fields.Float(required=True, metadata={"description": "In the review's `unit`."})
    loss = fields.Float(required=True, metadata={"description": "Against `better`, estimated."})
    better = fields.Nested(AdviceSchema, required=True)


class SeatReviewSchema(Schema):
    seat = fields.Integer(required=True)
    best = fields.Nested(MarkedTurnSchema, required=True, allow_none=True)
    miss = fields.Nested(MarkedTurnSchema, required=True, allow_none=True)


class ReviewSchema(Schema):
    unit = fields.String(metadata={"description": "Of gains and losses, in words, once ready."})
    status = one_of(["pending", "ready"], required=True)
    seats = fields.List(fields.Nested(SeatReviewSchema), required=True)


class NewAttemptSchema(Schema):
    game = one_of(DAILY_GAMES, load_default=DAILY_GAMES[0])


class DailyQuerySchema(NewAttemptSchema):
    date = fields.Date(metadata={"description": "Today in UTC, by default."})


class SolutionSchema(Schema):
    used = fields.Integer(required=True)
    id = fields.String(required=True, metadata={"description": "Of the solver's private game."})
    invite = fields.String(required=True)
    replay = fields.String(required=True)


class AidsSchema(Schema):
    hints = fields.Integer(required=True)
    takebacks = fields.Integer(required=True)
    forks = fields.Integer(required=True, metadata={"description": "Made while it was running."})


class DailyOutcomeSchema(Schema):
    won = fields.Boolean(required=True)
    used = fields.Integer(required=True, metadata={"description": "Turns, without the set-up."})
    aids = fields.Nested(AidsSchema, required=True)
    solver = fields.Nested(SolutionSchema, required=True)
    share = fields.String(required=True, metadata={"description": "A link that spoils nothing."})


class DailySchema(Schema):
    game = fields.String(required=True)
    date = fields.Date(required=True)
    attempt = fields.Nested(GameSchema, required=True, allow_none=True)
    outcome = fields.Nested(DailyOutcomeSchema, required=True, allow_none=True)
