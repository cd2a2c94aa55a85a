"""Requests about games."""

from typing import Any

from marshmallow import INCLUDE, Schema, ValidationError, fields, post_load, validates_schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import Flag, many, one_of, text, whole
from domain.table.clock import ClockTerms
from projections.names import BOT_LEVELS
from service.http.schemas import LAST_VERSION, InviteSchema, number

YEAR = 366 * 86_400


def by_game(component: str, **options: Any) -> fields.Dict:
    """An object that the game itself checks, described by a component of the document."""
    return fields.Dict(
        metadata={"allOf": [{"$ref": f"#/components/schemas/{component}"}]}, **options
    )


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
    challenge = many(
        text(), 11, load_default=list, metadata={"description": "Players, whose seats are held."}
    )
    challenge_names = many(
        text(200), 11, load_default=list, metadata={"description": "The same, by name."}
    )
    rated = Flag(load_default=True, metadata={"description": "False for a casual game."})


class SeatToGiveSchema(Schema):
    instead_of = text(load_default=None, metadata={"description": "The player whose seat it was."})


class NewBotSchema(SeatToGiveSchema):
    level = one_of(BOT_LEVELS, load_default="easy")


class NewChallengeSchema(SeatToGiveSchema):
    player = text()
    name = text(200, metadata={"description": "In place of `player`."})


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


class ChoiceSchema(Schema):
    class Meta:
        unknown = INCLUDE  # a game may say more about a move, such as how far it goes

    command = by_game("Command", required=True)
