from typing import Annotated

from domain.moderation import Action
from projections.views import Timestamp, View, about
from service.features.accounts.queries import PersonView


class SubjectView(View, frozen=True, kw_only=True):
    """A subject is what was reported or acted on, shown as it is now."""

    player: str | None
    tournament: str | None
    season: str | None
    board: str | None
    study: str | None
    game: str | None
    message: str | None
    text: Annotated[str | None, about("Its name or its words. Null if it is gone.")] = None
    author: Annotated[PersonView | None, about("Its author or owner.")] = None
    hidden: bool = False
    struck: Annotated[bool, about("Its results are struck from the ratings.")] = False
    removed: Annotated[bool, about("It is a board whose words are blanked.")] = False
    played_on: Annotated[str | None, about("The player's board that it is played on.")] = None
    banned: Annotated[bool, about("Its author is banned.")] = False


class FiledView(View, frozen=True):
    id: str


class PlayerReportView(SubjectView, frozen=True, kw_only=True):
    id: str
    by: PersonView
    at: Timestamp
    reason: str


class PlayerReportsView(View, frozen=True):
    reports: Annotated[list[PlayerReportView], about("The oldest open reports.")]
    waiting: Annotated[int, about("How many reports are open in all.")]


class LogLineView(SubjectView, frozen=True, kw_only=True):
    by: Annotated[PersonView | None, about("Null for the host.")]
    at: Timestamp
    action: Action
    reason: str


class ModerationLogView(View, frozen=True):
    log: list[LogLineView]
    next: Annotated[int | None, about("A cursor, if there are earlier lines.")]


class InvitationView(View, frozen=True):
    id: str
    code: Annotated[str, about("The `invitation` of `POST /players`.")]
    url: str
    uses: int
    used: int
    expires_at: Timestamp


class InvitationsView(View, frozen=True):
    invitations: list[InvitationView]
