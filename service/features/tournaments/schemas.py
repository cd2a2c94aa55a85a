"""Requests about tournaments."""

from datetime import UTC, datetime
from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import msg
from domain.schemas import Between, Flag, many, mistake, one_of, text, whole
from domain.tournament.entry import MOST_ENTRANTS
from domain.tournament.scoring import TIEBREAKS
from projections.names import BOT_LEVELS
from service.features.games.schemas import YEAR, ClockTermsSchema, by_game
from service.http.schemas import InviteSchema, PageQuerySchema

MOST_ROUNDS = 50
LONGEST_DESCRIPTION = 4000


class Points(fields.Float):
    def __init__(self, **options: Any) -> None:
        super().__init__(validate=Between(-1000, 1000), **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, attr, data, **kwargs)


class _Moment(fields.AwareDateTime):
    """With any offset. It is kept in UTC, to the second."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> datetime:
        try:
            moment = super()._deserialize(value, attr, data, **kwargs)
        except ValidationError:
            moment = None
        if not moment or not 2000 <= moment.year < 3000:
            raise mistake(msg("Give a time with its zone, such as 2030-01-31T10:00:00+09:00."))
        return moment.astimezone(UTC).replace(microsecond=0)


class CutSchema(Schema):
    top = whole(2, MOST_ENTRANTS, required=True)
    advance = whole(1, 11, allow_none=True, metadata={"description": "Default: half a table."})


class FormatSchema(Schema):
    type = one_of(["swiss", "league", "knockout", "keirin"], required=True)
    table_size = whole(2, 12, metadata={"description": "A keirin uses the game's largest."})
    rounds = whole(1, MOST_ROUNDS, allow_none=True)
    advance = whole(1, 11, allow_none=True)
    cut = fields.Nested(CutSchema, allow_none=True)


class ScoringSchema(Schema):
    points = many(
        Points(),
        12,
        1,
        allow_none=True,
        metadata={"description": "By place. Default: 10 down to 0."},
    )
    points_by_size = fields.Dict(
        one_of(map(str, range(2, 13))), many(Points(), 12, 1), allow_none=True
    )
    bye = Points(allow_none=True, metadata={"description": "Default: a table's average."})
    tiebreaks = many(one_of(TIEBREAKS), len(TIEBREAKS))


class TermsSchema(Schema):
    name = text(100)
    format = fields.Nested(FormatSchema)
    scoring = fields.Nested(ScoringSchema)
    entry = one_of(["open", "invited"])
    cap = whole(2, MOST_ENTRANTS, allow_none=True)
    check_in = Flag(metadata={"description": "Pair only those who have checked in."})
    clubs_apart = Flag()
    clock = fields.Nested(ClockTermsSchema, allow_none=True)
    auto_rounds = Flag(metadata={"description": "Start each round when the one before ends."})
    description = text(LONGEST_DESCRIPTION, 0)
    visibility = one_of(["public", "private"])
    check_in_opens_at = _Moment(allow_none=True, metadata={"description": "Implies `check_in`."})
    starts_at = _Moment(allow_none=True, metadata={"description": "Round 1 then starts by itself."})
    round_minutes = whole(1, 24 * 60, allow_none=True, metadata={"description": "A hall's timer."})
    rated = Flag(metadata={"description": "By default true online, and false in a hall."})
    reporting = one_of(["admins", "players"], metadata={"description": "Of results, in a hall."})
    pairs = Flag(metadata={"description": "Partners enter together, in a mode with teams."})


class TournamentsQuerySchema(PageQuerySchema):
    status = one_of(["open", "active", "finished", "cancelled"], load_default=None)
    game = one_of(GAMES, load_default=None)


class NewTournamentSchema(TermsSchema):
    name = text(100, required=True)
    format = fields.Nested(FormatSchema, required=True)
    game = one_of(GAMES, required=True)
    options = by_game("Options", load_default=dict)
    play = one_of(["online", "in_person"], load_default="online")


class ReasonSchema(Schema):
    reason = text(
        500, 0, load_default=None, metadata={"description": "For the audit trail, which is public."}
    )


class SeenSchema(Schema):
    seen_version = whole(
        1,
        load_default=None,
        metadata={
            "description": "The tournament's version that the request was made from. "
            "What others have changed since is not undone."
        },
    )


class ChangeSchema(ReasonSchema, SeenSchema):
    pass


class TermsChangeSchema(TermsSchema, ChangeSchema):
    pass


class _WhoSchema(Schema):
    player = text()
    name = text(200, metadata={"description": "Online, and for an admin, a player's name."})

    @validates_schema
    def _one_or_the_other(self, data: Json, **_: object) -> None:
        if "player" in data and "name" in data:
            raise ValidationError("Send either player or name.", "name")
        if "bot" in data and data.keys() & {"player", "name", "members"}:
            raise ValidationError("Send either a bot or somebody else.", "bot")
        if "members" in data and "player" in data:
            raise ValidationError("Send either player or members.", "members")


class SomebodySchema(_WhoSchema, ReasonSchema):
    pass


class SubstituteSchema(SomebodySchema, SeenSchema):
    member = whole(0, 1, load_default=None, metadata={"description": "Which of a pair goes."})


class NewMemberSchema(_WhoSchema):
    bot = one_of(BOT_LEVELS)


class SeedingSchema(ReasonSchema):
    seed = whole(1, 1_000_000, allow_none=True)
    club = text(200, allow_none=True)


class SeedingChangeSchema(SeedingSchema, SeenSchema):
    name = text(200, 0, metadata={"description": "Of a pair, or of somebody without an account."})
    member = whole(0, 1, load_default=None, metadata={"description": "Whose name, in a pair."})


class UndoClaimSchema(ChangeSchema):
    member = whole(0, 1, load_default=0, metadata={"description": "Which of a pair."})


class NewEntrantSchema(NewMemberSchema, SeedingSchema, InviteSchema):
    members = many(
        fields.Nested(NewMemberSchema),
        2,
        2,
        metadata={"description": "Of a pair, whose `name` is optional. An empty one is me."},
    )


class NewClaimSchema(InviteSchema):
    member = whole(0, 1, load_default=0, metadata={"description": "Which of a pair I am."})
    code = text(load_default=None, metadata={"description": "From an admin's link."})


class ApartSchema(ChangeSchema):
    pairs = many(many(text(), 2, 2), 1000, required=True)


class NewRoundSchema(Schema):
    number = whole(1, 1000, required=True)
    publish = Flag(load_default=True, metadata={"description": "False keeps it a draft."})


class SeatsSchema(ChangeSchema):
    tables = many(many(text(), 12), MOST_ENTRANTS, 1, required=True)
    byes = many(text(), MOST_ENTRANTS, load_default=list)


class _VerdictSchema(Schema):
    places = fields.Dict(text(), whole(1, 12), required=True)
    absent = many(
        text(),
        12,
        load_default=list,
        metadata={"description": "The entrants who didn't turn up. They need no place."},
    )


class NewResultSchema(_VerdictSchema, ChangeSchema):
    pass


class NewReportSchema(_VerdictSchema):
    code = text(load_default=None, metadata={"description": "From a slip, in place of a token."})


class ClockChangeSchema(ChangeSchema):
    table = whole(1, MOST_ENTRANTS, load_default=None, metadata={"description": "All, by default."})
    extend = whole(0, YEAR, load_default=0, metadata={"description": "Seconds for every seat."})
    paused = Flag(load_default=None)
