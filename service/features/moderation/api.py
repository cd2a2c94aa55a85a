from typing import Annotated

from flask import request

from domain.messages import Refusal
from domain.moderation import Action, Subject
from domain.schemas import Between, Length
from domain.spans import SECOND
from projections.views import about
from service.features.moderation import views as v
from service.features.moderation.commands import ModerationCommands, Warrant
from service.features.moderation.queries import ModerationQueries
from service.features.moderation.reports_api import LONGEST_REASON, Reason
from service.http.limits import DAY
from service.http.requests import Name, Positive, Query, Request
from service.http.routes import API_ROOT, Routes
from service.http.scopes import Needs
from service.http.viewer import Origin, Player, Viewer
from service.runtime.clock import Now

routes = Routes(
    "moderation",
    "For moderators, whom the host appoints. What they do goes into a log, with its reason",
    Needs(("organise",), ("organise",)),
    f"{API_ROOT}/moderation",
)
MOST_USES, MOST_DAYS = 1000, 365


class WarrantRequest(Request):
    reason: Reason


class RenamingRequest(WarrantRequest):
    name: Annotated[Name | None, about("The new name. By default, a neutral one.")] = None


class NewInvitationRequest(Request):
    uses: Annotated[int, Between(1, MOST_USES)] = 1
    days: Annotated[int, Between(1, MOST_DAYS), about("How many days it lasts.")] = 7
    reason: Annotated[str, Length(0, LONGEST_REASON), about("Whom it is for.")] = ""


class QueueQuery(Query):
    limit: Annotated[int, Between(1, 100)] = 50


class LogQuery(QueueQuery):
    cursor: Annotated[Positive | None, about("The last page's `next`.")] = None


def moderator(me: Player) -> None:
    """A moderator."""
    if not me.moderator:
        raise Refusal("not_a_moderator", "Only a moderator can do that.")


def with_a_reason(me: Player, body: WarrantRequest) -> Warrant:
    """A moderator."""
    moderator(me)
    return Warrant(me.id, body.reason)


@routes.get("/reports", access=moderator)
def list_abuse_reports(
    queries: ModerationQueries, viewer: Viewer, query: QueueQuery
) -> v.PlayerReportsView:
    """List the open reports, oldest first. Acting on a thing closes the reports about it."""
    return queries.reports(viewer, query.limit)


@routes.delete("/reports/<report>", access=with_a_reason)
def dismiss_abuse_report(commands: ModerationCommands, warrant: Warrant, report: str) -> None:
    """Close a report without acting on it."""
    commands.dismiss(warrant, report)


@routes.get("/log", access=moderator)
def show_moderation_log(
    queries: ModerationQueries, viewer: Viewer, query: LogQuery
) -> v.ModerationLogView:
    """List what moderators and the host have done, newest first."""
    return queries.log(viewer, query.limit, query.cursor)


@routes.get("/hidden", access=moderator)
def list_hidden(queries: ModerationQueries, viewer: Viewer, query: LogQuery) -> v.ModerationLogView:
    """List everything that is hidden now, as the log lines that hid it, newest first."""
    return queries.hidden(viewer, query.limit, query.cursor)


@routes.put("/names/<player>", access=with_a_reason)
def rename_player(
    commands: ModerationCommands, warrant: Warrant, player: str, body: RenamingRequest
) -> None:
    """Rename a player, and tell them. They can sign in by the old name, but not take it back."""
    commands.rename(warrant, player, body.name)


def _action(action: Action, path: str, summary: str, name: str = "") -> None:
    """Declare a route that logs one action on whatever its path names."""

    def act(commands: ModerationCommands, warrant: Warrant) -> None:
        commands.act(warrant, action, Subject(**request.view_args or {}))

    act.__name__, act.__doc__ = name or f"{action}_{path.partition('<')[2][:-1]}", summary
    declare = routes.put if action in ("ban", "hide", "strike") else routes.delete
    declare(path, access=with_a_reason)(act)


_action("ban", "/bans/<player>", "Ban a player, and take them out of live games and tournaments.")
_action("unban", "/bans/<player>", "Let a banned player sign in again.")
for kind in ("game", "tournament", "season", "board"):
    _action("hide", f"/hidden/{kind}s/<{kind}>", f"Hide a {kind} from all but its own people.")
    _action("unhide", f"/hidden/{kind}s/<{kind}>", f"Show a hidden {kind} again.")
for kind in ("game", "tournament"):
    _action("strike", f"/struck/{kind}s/<{kind}>", f"Count the ratings again without a {kind}.")
    _action("unstrike", f"/struck/{kind}s/<{kind}>", f"Let a struck {kind} be rated again.")
_action("remove", "/games/<game>/chat/<int:message>", "Delete a message.", "remove_chat_message")
_action("remove", "/tournaments/<tournament>", "Hide, end and blank a tournament for good.")
_action("remove", "/seasons/<season>", "Delete a season for good. Its tournaments stay.")
_action("remove", "/boards/<board>", "Delete a board for good, and blank its words in its games.")
_action("hide", "/hidden/studies/<study>", "Hide a study from all but its author.")
_action("unhide", "/hidden/studies/<study>", "Show a hidden study again.")
_action("remove", "/studies/<study>", "Delete a study for good.")


@routes.post("/invitations", access=moderator, status=201)
def issue_invitation(
    commands: ModerationCommands,
    queries: ModerationQueries,
    origin: Origin,
    now: Now,
    me: Player,
    body: NewInvitationRequest,
) -> v.InvitationView:
    """Issue a link with which `uses` people can sign up, even while sign-up is closed."""
    end = now() + body.days * DAY * SECOND
    issued = commands.invite(Warrant(me.id, body.reason), body.uses, end)
    return queries.invitation(*issued, origin)


@routes.get("/invitations", access=moderator)
def list_invitations(queries: ModerationQueries, origin: Origin) -> v.InvitationsView:
    """List the invitations that can still be used."""
    return v.InvitationsView(queries.invitations(origin))


@routes.delete("/invitations/<invitation>", access=moderator)
def end_invitation(commands: ModerationCommands, me: Player, invitation: str) -> None:
    """End an invitation now."""
    commands.end_invitation(Warrant(me.id, ""), invitation)
