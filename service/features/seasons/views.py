from typing import Annotated

from projections.views import Timestamp, View, about
from service.features.accounts.queries import IsBot, PersonView
from service.features.tournaments.views import AuditView


class SeasonSummaryView(View, frozen=True):
    id: str
    name: str
    game: str
    game_name: Annotated[str | None, about("What the game is called, if `game` is `other`.")]
    points: Annotated[tuple[float, ...], about("Points by final rank.")]
    best_of: int | None
    version: int
    created_at: Timestamp


class SeasonPageView(View, frozen=True):
    seasons: list[SeasonSummaryView]
    next: str | None


class CountedView(View, frozen=True):
    id: str
    name: Annotated[str | None, about("Null if it is private, and no admin of it had it counted.")]
    status: str | None
    private: bool
    counts: Annotated[bool, about("It counts, which it does once it has finished.")]


class SeasonView(SeasonSummaryView, frozen=True):
    hidden: Annotated[bool, about("A moderator has hidden it from all but its admins.")]
    admins: list[PersonView]
    tournaments: Annotated[list[CountedView], about("In the order in which they were added.")]


class SeasonResultView(View, frozen=True):
    entry: Annotated[str, about("This result's id, for merging and splitting.")]
    tournament: str
    name: str
    rank: int
    points: float
    counted: Annotated[bool, about("It is among their `best_of` results.")]


class SeasonStandingView(View, frozen=True):
    rank: int
    name: str
    is_bot: IsBot
    player: str | None
    points: float
    results: list[SeasonResultView]


class SeasonStandingsView(View, frozen=True):
    standings: list[SeasonStandingView]


class SeasonAuditView(AuditView, frozen=True):
    next: Annotated[int | None, about("A cursor, if there are later lines.")]
