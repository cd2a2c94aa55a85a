from contextlib import suppress
from dataclasses import field
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from marshmallow import ValidationError, fields
from msgspec import UNSET

from domain.messages import invalid, msg
from domain.schemas import Between, Length, OneOf, mistake
from domain.table.clock import LONGEST_CLOCK, ClockTerms
from domain.tournament.entry import MOST_ENTRANTS
from domain.tournament.scoring import TIEBREAKS
from domain.tournament.terms import FormatType
from domain.tournament.verdicts import Outcome
from projections.views import about
from service.features.accounts import names
from service.features.games.requests import GameOptions
from service.http import requests
from service.http.requests import Maybe, Name, Request

MOST_ROUNDS = 50
LAST_SEED = 1_000_000
MOST_GROUPS = 64
LONGEST_DESCRIPTION = 4000
LONGEST_EXTERNAL_ID = 100
HIGHEST_SCORE = 10**9


class _Moment(fields.AwareDateTime):
    """This field takes a time with any offset, and keeps it in UTC, to the second."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> datetime:
        with suppress(ValidationError):
            if 2000 <= (moment := super()._deserialize(value, attr, data, **kwargs)).year < 3000:
                return moment.astimezone(UTC).replace(microsecond=0)
        raise mistake(msg("Give a time with its zone, such as 2030-01-31T10:00:00+09:00."))


Moment = Maybe[Annotated[datetime | None, _Moment]]
Title = Annotated[str, Length(1, 100), partial(names.tidy, longest=100)]
GameTitle = Annotated[
    str | None,
    Length(1, 100),
    partial(names.tidy, field="game_name", longest=100),
    about("What the game is called, if `game` is `other`."),
]
ExternalId = Annotated[
    str | None,
    Length(1, LONGEST_EXTERNAL_ID),
    partial(names.tidy, field="external_id", longest=LONGEST_EXTERNAL_ID),
    about("The club's own id for the entrant. Only admins set and see it."),
]
Score = Annotated[float, Between(-HIGHEST_SCORE, HIGHEST_SCORE)]
Text = Annotated[
    str, Length(0, LONGEST_DESCRIPTION), partial(names.tidy_lines, field="description")
]
Points = Annotated[float, Between(-1000, 1000)]
ByPlace = Annotated[tuple[Points, ...], Length(1, 12)]
TableSize = Annotated[str, OneOf([str(size) for size in range(2, 13)])]
Tiebreak = Annotated[str, OneOf(TIEBREAKS)]
AtTable = Annotated[tuple[str, ...], Length(0, 12)]
Pair = Annotated[tuple[str, ...], Length(2, 2)]
Member = Annotated[int, Between(0, 1), about("Which partner of a pair.")]
Seed = Annotated[int | None, Between(1, LAST_SEED)]
Switch = Maybe[bool]


class CutRequest(Request):
    top: Annotated[int, Between(2, MOST_ENTRANTS)]
    advance: Annotated[int | None, Between(1, 11), about("Default: half a table.")] = None
    third_place: Annotated[bool, about("Beside the final, play for the next places.")] = False


class FormatRequest(Request):
    type: FormatType
    table_size: Annotated[int | None, Between(2, 12), about("A keirin uses the largest.")] = None
    rounds: Annotated[int | None, Between(1, MOST_ROUNDS)] = None
    advance: Annotated[int | None, Between(1, 11), about("For a knockout, or a double one.")] = None
    cut: CutRequest | None = None
    third_place: Annotated[bool, about("Beside a knockout's final, play for the next places.")] = (
        False
    )
    groups: Annotated[int | None, Between(2, MOST_GROUPS), about("For a league with a cut.")] = None


class ScoringRequest(Request):
    points: Annotated[ByPlace | None, about("Points by place. Default: 10 down to 0.")] = None
    points_by_size: dict[TableSize, ByPlace] | None = None
    bye: Annotated[Points | None, about("Default: a table's average.")] = None
    tiebreaks: Annotated[Maybe[tuple[Tiebreak, ...]], Length(0, len(TIEBREAKS))] = UNSET
    low_wins: Annotated[bool, about("At a table, the lowest score is the best.")] = False


class TermsRequest(Request):
    name: Maybe[Title] = UNSET
    format: Maybe[FormatRequest] = UNSET
    scoring: Maybe[ScoringRequest] = UNSET
    entry: Maybe[Literal["open", "invited"]] = UNSET
    cap: Annotated[Maybe[int | None], Between(2, MOST_ENTRANTS)] = UNSET
    check_in: Annotated[Switch, about("Pair only those who have checked in.")] = UNSET
    clubs_apart: Switch = UNSET
    clock: Maybe[ClockTerms | None] = UNSET
    auto_rounds: Annotated[Switch, about("Start each round when the one before ends.")] = UNSET
    description: Maybe[Text] = UNSET
    visibility: Maybe[Literal["public", "private"]] = UNSET
    check_in_opens_at: Annotated[Moment, about("Implies `check_in`.")] = UNSET
    starts_at: Annotated[Moment, about("Round 1 then starts by itself.")] = UNSET
    round_minutes: Annotated[Maybe[int | None], Between(1, 1440), about("A hall's timer.")] = UNSET
    rated: Annotated[Switch, about("By default true online, and false in a hall.")] = UNSET
    reporting: Annotated[Maybe[Literal["admins", "players"]], about("Only for a hall.")] = UNSET
    pairs: Annotated[Switch, about("Partners enter together, in a mode with teams.")] = UNSET
    game_name: Maybe[GameTitle] = UNSET


class NewTournamentRequest(TermsRequest):
    name: Title = field()  # `field()` takes the default away, so that these two are required.
    format: FormatRequest = field()
    game: requests.EventGame
    options: GameOptions = field(default_factory=dict)
    play: Annotated[
        Literal["online", "in_person"] | None, about("Default: online, unless the game is `other`.")
    ] = None


class TournamentsQuery(requests.PageQuery):
    status: Literal["open", "active", "finished", "cancelled"] | None = None
    game: requests.EventGame | None = None


class EntrantsQuery(requests.InviteQuery):
    external_id: Annotated[str | None, about("For admins: the one with this id, if any.")] = None


class Why(TypedDict):
    reason: str | None
    seen_version: int | None


class ReasonRequest(Request):
    reason: Annotated[str | None, Length(0, 500), str.strip, about("For the public audit.")] = None


class SeenRequest(Request):
    seen_version: Annotated[requests.Revision, about("Changes after this version stay.")] = None


class ChangeRequest(ReasonRequest, SeenRequest):
    @property
    def why(self) -> Why:
        return {"reason": self.reason or None, "seen_version": self.seen_version}


class TermsChangeRequest(TermsRequest, ChangeRequest):
    pass


class WhoRequest(Request):
    player: str | None = None
    name: Annotated[Name | None, about("Online, and for an admin, a player's name.")] = None

    def __post_init__(self) -> None:
        if self.player and self.name:
            raise invalid("name", "Send either player or name.")


class SomebodyRequest(WhoRequest, ReasonRequest):
    pass


class SubstituteRequest(WhoRequest, ChangeRequest):
    external_id: ExternalId = None
    member: Member | None = None


class NewMemberRequest(WhoRequest):
    bot: requests.BotLevel | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bot and (self.player or self.name):
            raise invalid("bot", "Send either a bot or somebody else.")


class NewEntrantRequest(NewMemberRequest, ReasonRequest, requests.InviteRequest):
    seed: Seed = None
    club: Name | None = None
    external_id: ExternalId = None
    members: Annotated[
        tuple[NewMemberRequest, ...],
        Length(2, 2),
        about("The partners, if this is a pair, whose `name` is optional. An empty one is me."),
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.members and (self.bot or self.player):
            raise invalid("bot" if self.bot else "members", "Send either members or one entrant.")


class SeedingChangeRequest(ChangeRequest):
    seed: Maybe[Seed] = UNSET
    club: Maybe[Name | None] = UNSET
    external_id: Maybe[ExternalId] = UNSET
    name: Annotated[str | None, Length(0, 200), about("A pair's name, or a typed name.")] = None
    member: Member | None = None


class UndoClaimRequest(ChangeRequest):
    member: Member = 0


class NewClaimRequest(requests.InviteRequest):
    member: Member = 0
    code: Annotated[str | None, about("The code in an admin's claim link.")] = None


class ApartRequest(ChangeRequest):
    pairs: Annotated[tuple[Pair, ...], Length(0, 1000)]


class NewRoundRequest(Request):
    number: Annotated[int, Between(1, 1000)]
    publish: Annotated[bool, about("False keeps it a draft.")] = True


class SeatsRequest(ChangeRequest):
    tables: Annotated[tuple[AtTable, ...], Length(1, MOST_ENTRANTS)]
    byes: Annotated[tuple[str, ...], Length(0, MOST_ENTRANTS)] = ()


class _VerdictRequest(Request):
    places: Annotated[
        dict[str, Annotated[int, Between(1, 12)]] | None, about("Default: as the scores say.")
    ] = None
    scores: Annotated[dict[str, Score] | None, about("One for each entrant who played.")] = None
    absent: Annotated[AtTable, about("The entrants who didn't turn up. They need no place.")] = ()

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.places, self.absent, self.scores)


class NewResultRequest(_VerdictRequest, ChangeRequest):
    pass


class NewReportRequest(_VerdictRequest):
    code: Annotated[str | None, about("A slip's code, in place of a token.")] = None


class ClockChangeRequest(ChangeRequest):
    table: Annotated[int | None, Between(1, MOST_ENTRANTS), about("Default: all tables.")] = None
    extend: Annotated[int, Between(0, LONGEST_CLOCK), about("Seconds for every seat.")] = 0
    paused: bool | None = None
