"""These views are stored for a tournament."""

from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from domain.events import Json
from domain.tournament.events import Ids
from domain.tournament.state import Sent, Status
from domain.tournament.terms import Terms
from projections.views import Timestamp, View, about, described_by


class LeagueView(View, frozen=True):
    """A league's rounds are listed as played, then as they will be if nobody comes or goes."""

    rounds: list[list[list[str]]]
    byes: list[list[str]]
    rematches: int


class TournamentFacts(Terms, frozen=True, kw_only=True):
    """These facts about a tournament are stored just as they are shown."""

    game: str
    options: Annotated[Json, described_by("Options")]
    play: Literal["online", "in_person"]
    status: Literal["open", "active", "finished", "cancelled"]
    hidden: Annotated[bool, about("Only its admins, its entrants and moderators see it.")]
    struck: Annotated[bool, about("A moderator has taken its results out of the ratings.")]
    decided: Annotated[bool, about("It has finished, and was not ended before its final.")]
    version: int
    apart: Annotated[tuple[Ids, ...], about("Groups to keep apart. Only admins see them.")]
    entrant_count: int
    round: Annotated[int, about("The number of the latest published round, or 0.")]
    points: Annotated[dict[str, list[float]], about("The points, by table size and place.")]
    league: LeagueView | None
    held: Annotated[bool, about("A round was withdrawn, so an admin starts the next.")]
    delayed: Annotated[bool, about("`starts_at` has passed, and it waits for more entrants.")]


class ClaimRow(View, frozen=True):
    player: str
    entrant: str
    member: int


class Overview(TournamentFacts, frozen=True, kw_only=True):
    created_at: int
    finished_at: int | None
    admins: Ids
    claims: list[ClaimRow]
    messages: tuple[Sent, ...]
    deleted: bool


class Holder(View, frozen=True):
    """A holder has an entrant's place, or half of a pair's. Names are looked up on reading."""

    player: str | None
    name_id: str
    bot: str | None = None
    bot_number: int = 0
    confirmed: bool = False
    claimed: bool = False  # It was entered by name, and now belongs to an account.
    left: bool = False  # Its player dropped out, and has not asked to come back.
    renamings: int = 0  # This count makes a corrected name a change to whatever shows it.
    members: tuple["Holder", ...] = ()

    @property
    def people(self) -> tuple["Holder", ...]:
        return self.members or (self,)

    @property
    def players(self) -> list[str]:
        return [each.player for each in self.people if each.player]


class EntrantFacts(View, frozen=True):
    id: str
    player: str | None
    seed: int | None
    club: str | None
    status: Annotated[Status, about("A pair is `pending` until the partner has confirmed.")]
    awaited: Annotated[str | None, about("The partner who was asked, and has not confirmed.")]
    checked_in: bool
    no_show: Annotated[bool, about("They never checked in, or were absent and never played.")]


class EntrantRow(EntrantFacts, frozen=True):
    holder: Holder


class ReportView(View, frozen=True):
    seat: Annotated[int, about("The seat, from 0. In pairs, all first partners come first.")]
    places: dict[str, int]
    absent: list[str]
    scores: dict[str, float] | None


class TableView(View, frozen=True):
    number: int
    entrants: Ids
    game: str | None
    places: dict[str, int] | None
    absent: Annotated[list[str], about("Those who didn't turn up. They share the last place.")]
    scores: Annotated[dict[str, float] | None, about("Null unless the result came with scores.")]
    group: Annotated[int | None, about("In a league with groups, the table's group, from 1.")]
    bracket: Annotated[
        Literal["winners", "losers"] | None,
        about("In double elimination. It is null where the unbeaten and the beaten meet."),
    ]
    ruled: Annotated[bool, about("An admin gave the result.")]
    extended: int
    paused: bool
    called_off: Annotated[bool, about("It was called off, since the tournament ended early.")]
    report: Annotated[
        Literal["waiting", "disputed", "agreed"] | None,
        about("Null until a player has reported, and once an admin has ruled."),
    ]
    reports: Annotated[list[ReportView], about("Each seat's latest report.")]
    invite: Annotated[str | UnsetType, about("The invite that opens a private game.")] = UNSET


class TimerView(View, frozen=True):
    ends_at: Annotated[Timestamp, about("When a pause is over, this moves on by its length.")]
    paused_at: Timestamp | None


class RoundView(View, frozen=True):
    number: int
    stage: str
    status: Literal["draft", "playing", "finished"]
    tables: list[TableView]
    byes: Ids
    resting: Annotated[Ids, about("The entrants who are through already, and wait for others.")]
    beaten: Annotated[Ids, about("In double elimination, those who came with one loss.")]
    replay: Annotated[bool, about("This is the final, played again.")]
    advance: Annotated[int, about("How many entrants go on from each table.")]
    go_on: Annotated[int, about("How many entrants go on in all, byes included.")]
    through: list[str]
    rematches: int
    clashes: Annotated[int, about("Pairs not kept apart. For non-admins, only clubs count.")]
    club_clashes: int
    outdated: Annotated[bool, about("The draft is out of date, and must be drawn again.")]
    private: Annotated[bool, about("The round's games are private.")]
    began_at: Timestamp | None
    timer: Annotated[TimerView | None, about("Only a hall with `round_minutes` has a timer.")]
