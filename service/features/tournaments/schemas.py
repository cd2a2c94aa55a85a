"""Requests about tournaments."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import Between, Flag, many, one_of, text, whole
from domain.tournament.entry import MOST_ENTRANTS
from domain.tournament.scoring import TIEBREAKS
from service.features.games.schemas import YEAR, ClockTermsSchema, by_game

MOST_ROUNDS = 50


class _Points(fields.Float):
    def __init__(self, **options: Any) -> None:
        super().__init__(validate=Between(-1000, 1000), **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, attr, data, **kwargs)


class FormatSchema(Schema):
    type = one_of(["swiss", "league", "knockout", "keirin"], required=True)
    table_size = whole(2, 12, metadata={"description": "A keirin uses the game's largest."})
    rounds = whole(1, MOST_ROUNDS, allow_none=True)
    advance = whole(1, 11, allow_none=True)


class ScoringSchema(Schema):
    points = many(
        _Points(),
        12,
        1,
        allow_none=True,
        metadata={"description": "By place. Default: 10 down to 0."},
    )
    points_by_size = fields.Dict(
        one_of(map(str, range(2, 13))), many(_Points(), 12, 1), allow_none=True
    )
    bye = _Points(allow_none=True, metadata={"description": "Default: a table's average."})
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


class SomebodySchema(ReasonSchema):
    player = text()
    name = text(200, metadata={"description": "Online, and for an admin, a player's name."})

    @validates_schema
    def _one_or_the_other(self, data: Json, **_: object) -> None:
        if "player" in data and "name" in data:
            raise ValidationError("Send either player or name.", "name")


class SeedingSchema(ReasonSchema):
    seed = whole(1, 1_000_000, allow_none=True)
    club = text(200, allow_none=True)


class SeedingChangeSchema(SeedingSchema, SeenSchema):
    pass


class NewEntrantSchema(SomebodySchema, SeedingSchema):
    invite = text(load_default=None, shortest=0)


class ApartSchema(ChangeSchema):
    pairs = many(many(text(), 2, 2), 1000, required=True)


class NewRoundSchema(Schema):
    number = whole(1, 1000, required=True)
    publish = Flag(load_default=True, metadata={"description": "False keeps it a draft."})


class SeatsSchema(ChangeSchema):
    tables = many(many(text(), 12), MOST_ENTRANTS, 1, required=True)
    byes = many(text(), MOST_ENTRANTS, load_default=list)


class NewResultSchema(ChangeSchema):
    places = fields.Dict(text(), whole(1, 12), required=True)


class ClockChangeSchema(ChangeSchema):
    table = whole(1, MOST_ENTRANTS, load_default=None, metadata={"description": "All, by default."})
    extend = whole(0, YEAR, load_default=0, metadata={"description": "Seconds for every seat."})
    paused = Flag(load_default=None)
