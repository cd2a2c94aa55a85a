"""Requests and answers about games."""

from typing import Any

from marshmallow import INCLUDE, Schema, ValidationError, fields, post_load, validates_schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import Flag, many, one_of, whole
from domain.table.clock import ClockTerms
from projections.names import BOT_LEVELS
from service.http.queries import LAST_VERSION, InviteSchema, number

YEAR = 366 * 86_400
AWAITED = ("move", "takeback", "rematch", "reclaim")


def by_game(component: str, **options: Any) -> fields.Dict:
    """An object that the game itself checks, described by a component of the document."""
    return fields.Dict(
        metadata={"allOf": [{"$ref": f"#/components/schemas/{component}"}]}, **options
    )


def moment(**options: Any) -> fields.DateTime:
    return fields.DateTime(**options)


class ClockTermsSchema(Schema):
    initial = whole(1, YEAR, required=True)
    increment = whole(1, YEAR, required=True)
    cap = whole(1, YEAR, required=True)
    on_timeout = one_of(["bot", "forfeit"], load_default="bot")
    holidays = Flag(load_default=True, metadata={"description": "Whether they stop the clocks."})

    @post_load
    def _make(self, data: Json, **_: object) -> ClockTerms:
        return ClockTerms(**data)


class NewGameSchema(Schema):
    clock = fields.Nested(ClockTermsSchema, allow_none=True)
    game = one_of(GAMES, required=True)
    seats = whole(1, 12, load_default=None, metadata={"description": "The fewest, by default."})
    options = by_game("Options", load_default=dict)
    hot_seat = Flag(load_default=False)
    position = by_game("GivenPosition", allow_none=True)
    visibility = one_of(["public", "private"], load_default="public")
    shuffle_seats = Flag(load_default=False)
    bots = many(
        one_of(BOT_LEVELS), 11, load_default=list, metadata={"description": "Seated at once."}
    )


class NewBotSchema(Schema):
    level = one_of(BOT_LEVELS, load_default="easy")


class CommandsSchema(Schema):
    expected_version = whole(0, LAST_VERSION, required=True)
    command = by_game("Command")
    commands = many(by_game("Command"), 20, 1)
    seat = whole(0, 11, metadata={"description": "For a player with several seats."})

    @validates_schema
    def _one_or_the_other(self, data: Json, **_: object) -> None:
        if ("command" in data) == ("commands" in data):
            raise ValidationError("Send either command or commands.", "command")


class TrialSchema(CommandsSchema):
    ahead = Flag(metadata={"description": "Judge as if it were my turn already."})


class ChoicesQuerySchema(InviteSchema):
    seat = number(0, 11, metadata={"description": "List as if it were this seat's turn."})


class HistoryQuerySchema(InviteSchema):
    since = one_of(["start", "my_turn"], load_default="start")


class EventsQuerySchema(InviteSchema):
    after = number(load_default=0)
    limit = number(1, load_default=1000, metadata={"description": "A page holds 1000 at most."})


class StreamQuerySchema(EventsQuerySchema):
    extras = fields.Boolean(
        load_default=False,
        metadata={"description": "Also send named events, and `heartbeat` in place of comments."},
    )


class PersonSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)


class SeatSchema(Schema):
    player = fields.Nested(PersonSchema, required=True, allow_none=True)
    bot = fields.String(required=True, allow_none=True)
    retired = fields.Boolean(required=True)


class ResultSchema(Schema):
    places = fields.List(fields.Integer(), required=True)
    winners = fields.List(fields.Integer(), required=True)
    reason = fields.String(required=True)


class ClockSchema(ClockTermsSchema):
    paused = fields.Boolean(required=True)
    left = fields.List(fields.Float(), required=True, metadata={"description": "Seconds, by seat."})
    deadlines = fields.List(moment(allow_none=True), required=True)
    away_until = fields.List(moment(allow_none=True), required=True)


class TakebackSchema(Schema):
    seat = fields.Integer(required=True)
    to = fields.Integer(required=True)
    waiting_for = fields.List(fields.Integer(), required=True)


class GameSummarySchema(Schema):
    clock = fields.Nested(ClockSchema, required=True, allow_none=True)
    takeback = fields.Nested(TakebackSchema, required=True, allow_none=True)
    imported = one_of(["verified", "unverified"], required=True, allow_none=True)
    may_delete = fields.Boolean(required=True, metadata={"description": "I imported it."})
    given_position = fields.Boolean(required=True)
    invited = fields.List(
        fields.String(), required=True, metadata={"description": "Players whose seats are kept."}
    )
    awaits = one_of(
        AWAITED, required=True, allow_none=True, metadata={"description": "What it needs from me."}
    )
    forked_from = fields.Dict(required=True, allow_none=True)
    tournament = fields.Dict(
        required=True, allow_none=True, metadata={"description": "`id`, `round`, `table`."}
    )
    rated = fields.Boolean(required=True)
    daily = fields.String(required=True, allow_none=True)
    may_take_back = fields.List(fields.Integer(), required=True)
    id = fields.String(required=True)
    game = fields.String(required=True)
    options = fields.Dict(required=True)
    status = one_of(["open", "active", "finished", "cancelled"], required=True)
    version = fields.Integer(required=True)
    host = fields.String(required=True, allow_none=True)
    visibility = fields.String(required=True)
    hot_seat = fields.Boolean(required=True)
    seats = fields.List(fields.Nested(SeatSchema), required=True)
    waiting_for = fields.List(fields.Integer(), required=True)
    your_turn = fields.Boolean(required=True)
    result = fields.Nested(ResultSchema, required=True, allow_none=True)
    created_at = moment(required=True)
    updated_at = moment(required=True)
    finished_at = moment(required=True, allow_none=True)
    invite = fields.String(metadata={"description": "Of a private game, for its players."})


class GameSchema(GameSummarySchema):
    position = by_game("GamePosition", required=True)


class GameListSchema(Schema):
    games = fields.List(fields.Nested(GameSummarySchema), required=True)


class EventSchema(Schema):
    version = fields.Integer(required=True)
    type = fields.String(required=True)
    at = moment(required=True)
    data_version = fields.Integer(required=True)
    data = fields.Dict(required=True)
    cause = fields.Dict(
        metadata={"description": "On a command's first event: `command`, `by`, `seat`."}
    )


class EventsSchema(Schema):
    events = fields.List(fields.Nested(EventSchema), required=True)


class PositionSchema(Schema):
    version = fields.Integer(required=True)
    position = by_game("GamePosition", required=True)


class PreviewSchema(PositionSchema, EventsSchema):
    result = fields.Nested(ResultSchema, required=True, allow_none=True)
    text = fields.List(fields.String(), required=True)


class ChoiceSchema(Schema):
    class Meta:
        unknown = INCLUDE  # a game may say more about a move, such as how far it goes

    command = by_game("Command", required=True)


class ChoicesSchema(Schema):
    version = fields.Integer(required=True)
    choices = fields.List(fields.Nested(ChoiceSchema), required=True)


class TurnSchema(Schema):
    version = fields.Integer(required=True)
    seat = fields.Integer(required=True, allow_none=True)
    at = moment(required=True)
    kind = fields.String(required=True)
    facts = fields.Dict(required=True)
    was = fields.String(metadata={"description": "The player then, if a substitute has the seat."})
    automatic = fields.Boolean(metadata={"description": "No person gave the command."})
    stand_in = fields.Boolean(metadata={"description": "A bot moved for the seat's player."})
    consequence = fields.Boolean(metadata={"description": "The move before it set it off."})
    undone = fields.Boolean(metadata={"description": "It was taken back."})
    text = fields.String(required=True)


class HistorySchema(Schema):
    turns = fields.List(fields.Nested(TurnSchema), required=True)


class TerrainSchema(Schema):
    terrain = fields.Dict(required=True)


class GamePageSchema(GameListSchema):
    next = fields.String(
        required=True,
        allow_none=True,
        metadata={"description": "Null on the last page only: an earlier one may be short."},
    )
