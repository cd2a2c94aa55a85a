"""Requests and answers about hints, reviews and the daily solo."""

from marshmallow import Schema, fields

from domain.shapes import one_of
from service.api.game_shapes import GameShape, by_game
from service.coaching.daily import DAILY_GAMES


class AdviceShape(Schema):
    command = by_game("Command", required=True)
    text = fields.String(required=True)


class HintShape(AdviceShape):
    version = fields.Integer(required=True, metadata={"description": "Send as expected_version."})
    seat = fields.Integer(required=True)


class MarkedTurnShape(Schema):
    version = fields.Integer(required=True, metadata={"description": "As in the history."})
    before = fields.Integer(required=True, metadata={"description": "The version it was made at."})
    text = fields.String(required=True)
    gain = fields.Float(required=True, metadata={"description": "In the review's `unit`."})
    loss = fields.Float(required=True, metadata={"description": "Against `better`, estimated."})
    better = fields.Nested(AdviceShape, required=True)


class SeatReviewShape(Schema):
    seat = fields.Integer(required=True)
    best = fields.Nested(MarkedTurnShape, required=True, allow_none=True)
    miss = fields.Nested(MarkedTurnShape, required=True, allow_none=True)


class ReviewShape(Schema):
    unit = fields.String(metadata={"description": "Of gains and losses, in words, once ready."})
    status = one_of(["pending", "ready"], required=True)
    seats = fields.List(fields.Nested(SeatReviewShape), required=True)


class NewAttemptShape(Schema):
    game = one_of(DAILY_GAMES, load_default=DAILY_GAMES[0])


class DailyQueryShape(NewAttemptShape):
    date = fields.Date(metadata={"description": "Today in UTC, by default."})


class SolutionShape(Schema):
    used = fields.Integer(required=True)
    id = fields.String(required=True, metadata={"description": "Of the solver's private game."})
    invite = fields.String(required=True)
    replay = fields.String(required=True)


class AidsShape(Schema):
    hints = fields.Integer(required=True)
    takebacks = fields.Integer(required=True)
    forks = fields.Integer(required=True, metadata={"description": "Made while it was running."})


class DailyOutcomeShape(Schema):
    won = fields.Boolean(required=True)
    used = fields.Integer(required=True, metadata={"description": "Turns, without the set-up."})
    aids = fields.Nested(AidsShape, required=True)
    solver = fields.Nested(SolutionShape, required=True)
    share = fields.String(required=True, metadata={"description": "A link that spoils nothing."})


class DailyShape(Schema):
    game = fields.String(required=True)
    date = fields.Date(required=True)
    attempt = fields.Nested(GameShape, required=True, allow_none=True)
    outcome = fields.Nested(DailyOutcomeShape, required=True, allow_none=True)
