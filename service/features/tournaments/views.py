"""What the API and the pages show of a tournament."""

from typing import Annotated

from msgspec import UNSET, UnsetType

from domain.events import Json
from domain.tournament.standings import Standing
from projections.tournament_views import EntrantFacts, RoundView, TournamentFacts
from projections.views import Timestamp, View, about
from service.features.accounts.queries import PersonView


class TournamentView(TournamentFacts, frozen=True, kw_only=True):
    id: str
    created_at: Timestamp
    admins: list[PersonView]
    tie_rule: str | None
    invite: Annotated[str | UnsetType, about("For admins, to pass on.")] = UNSET


class TournamentPageView(View, frozen=True):
    tournaments: list[TournamentView]
    next: str | None


class EntrantView(EntrantFacts, frozen=True):
    name: str


class EntrantsView(View, frozen=True):
    entrants: list[EntrantView]


class RoundsView(View, frozen=True):
    rounds: list[RoundView]


class ReportedView(RoundView, frozen=True):
    rounds_that_stay: list[int]
    notice: Annotated[str, about("What follows, and what stays.")]


class StandingView(Standing, frozen=True):
    name: str
    club: str | None
    status: str


class TiebreakView(View, frozen=True):
    name: str
    title: str
    explanation: str


class StandingsView(View, frozen=True):
    standings: list[StandingView]
    winners: Annotated[list[str], about("Once it has finished, if anybody won.")]
    tiebreaks: Annotated[list[TiebreakView], about("In order.")]


class AuditLineView(View, frozen=True):
    version: int
    at: Timestamp
    by: PersonView | None
    type: str
    reason: str | None
    text: str
    data: Json


class AuditView(View, frozen=True):
    audit: list[AuditLineView]
