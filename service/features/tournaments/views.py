from typing import Annotated

from msgspec import UNSET, UnsetType

from domain.events import Json
from domain.tournament.ranking import Standing
from projections.tournament_views import EntrantFacts, RoundView, TournamentFacts
from projections.views import Timestamp, View, about, derive
from service.features.accounts.queries import IsBot, PersonView


class TournamentView(TournamentFacts, frozen=True, kw_only=True):
    id: str
    created_at: Timestamp
    admins: list[PersonView]
    tie_rule: str | None
    invite: Annotated[str | UnsetType, about("The invite code. Only admins get it.")] = UNSET


class TournamentPageView(View, frozen=True):
    tournaments: list[TournamentView]
    next: str | None


class MemberView(View, frozen=True):
    name: str
    is_bot: IsBot
    player: str | None
    bot: str | None
    confirmed: bool
    claimed: bool
    left: bool


class EntrantView(EntrantFacts, frozen=True):
    name: str
    is_bot: IsBot
    bot: Annotated[str | None, about("The level of a built-in bot.")]
    confirmed: Annotated[bool, about("They entered themselves, or have said that they take part.")]
    claimed: Annotated[bool, about("It was entered by name, and now belongs to an account.")]
    left: Annotated[bool, about("They dropped themselves out, so only they can undo that.")]
    members: Annotated[list[MemberView], about("The partners, if this is a pair.")]
    external_id: Annotated[
        str | UnsetType | None, about("The club's own id. Only admins get this field.")
    ] = UNSET

    @property
    def people(self) -> list[MemberView]:
        return self.members or [derive(MemberView, self)]


class EntrantsView(View, frozen=True):
    entrants: list[EntrantView]


class RoundsView(View, frozen=True):
    rounds: list[RoundView]


class ReportedView(RoundView, frozen=True):
    rounds_that_stay: list[int]
    notice: Annotated[str, about("A sentence that says what the result changes, and what stays.")]


class StandingView(Standing, frozen=True, kw_only=True):
    name: str
    is_bot: IsBot
    player: str | None
    club: str | None
    status: str


class TiebreakView(View, frozen=True):
    name: str
    title: str
    explanation: str


class StandingsView(View, frozen=True):
    standings: list[StandingView]
    winners: Annotated[list[str], about("Empty until the end, or if it ended before its final.")]
    tiebreaks: Annotated[list[TiebreakView], about("In the order in which they apply.")]


class AuditLineView(View, frozen=True):
    version: int
    at: Timestamp
    by: PersonView | None
    type: str
    reason: str | None
    text: str
    data: Json
    changes: Annotated[Json, about("By field or by entrant: the value before, and after.")]


class AuditView(View, frozen=True):
    audit: list[AuditLineView]


class ClaimView(View, frozen=True):
    player: PersonView
    entrant: str
    member: int
    name: Annotated[str, about("The name under which the entry was made.")]


class ClaimLinkView(View, frozen=True):
    entrant: str
    member: int
    name: str
    code: str
    url: str


class ClaimsView(View, frozen=True):
    claims: Annotated[list[ClaimView], about("The claims that wait for an admin.")]
    links: Annotated[list[ClaimLinkView], about("One for each entry that has no account.")]


class SlipSeatView(View, frozen=True):
    entrant: str
    name: str
    code: str
    url: Annotated[str, about("The page on which this seat reports.")]


class SlipView(View, frozen=True):
    table: int
    seats: list[SlipSeatView]


class SlipsView(View, frozen=True):
    slips: list[SlipView]
