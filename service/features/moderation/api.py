"""Routes for moderators."""

from typing import Annotated

from domain.messages import Refusal
from domain.moderation import Subject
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
    name: Annotated[Name | None, about("By default, a neutral one.")] = None


class NewInvitationRequest(Request):
    uses: Annotated[int, Between(1, MOST_USES)] = 1
    days: Annotated[int, Between(1, MOST_DAYS), about("Until it ends.")] = 7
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
    """The reports that wait, oldest first. Acting on a thing closes those about it."""
    return queries.reports(viewer, query.limit)


@routes.delete("/reports/<report>", access=with_a_reason)
def dismiss_abuse_report(commands: ModerationCommands, warrant: Warrant, report: str) -> None:
    """Close a report, and do nothing else."""
    commands.dismiss(warrant, report)


@routes.get("/log", access=moderator)
def show_moderation_log(
    queries: ModerationQueries, viewer: Viewer, query: LogQuery
) -> v.ModerationLogView:
    """What moderators and the host have done, newest first."""
    return queries.log(viewer, query.limit, query.cursor)


@routes.get("/hidden", access=moderator)
def list_hidden(queries: ModerationQueries, viewer: Viewer, query: LogQuery) -> v.ModerationLogView:
    """All that is hidden now, each as the line of the log that hid it, newest first."""
    return queries.hidden(viewer, query.limit, query.cursor)


@routes.put("/bans/<player>", access=with_a_reason)
def ban_player(commands: ModerationCommands, warrant: Warrant, player: str) -> None:
    """Shut a player out, and withdraw them from live games and tournaments."""
    commands.act(warrant, "ban", Subject(player=player))


@routes.delete("/bans/<player>", access=with_a_reason)
def unban_player(commands: ModerationCommands, warrant: Warrant, player: str) -> None:
    """Let a banned player sign in again."""
    commands.act(warrant, "unban", Subject(player=player))


@routes.put("/names/<player>", access=with_a_reason)
def rename_player(
    commands: ModerationCommands, warrant: Warrant, player: str, body: RenamingRequest
) -> None:
    """Rename a player, and tell them. They can sign in by the old name, but not take it back."""
    commands.rename(warrant, player, body.name)


@routes.put("/hidden/games/<game>", access=with_a_reason)
def hide_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Take a game off the public lists. Only its players and the moderators see it."""
    commands.act(warrant, "hide", Subject(game=game))


@routes.delete("/hidden/games/<game>", access=with_a_reason)
def unhide_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Show a hidden game again."""
    commands.act(warrant, "unhide", Subject(game=game))


@routes.put("/hidden/tournaments/<tournament>", access=with_a_reason)
def hide_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Take a tournament off every list. Only its admins, entrants and moderators see it."""
    commands.act(warrant, "hide", Subject(tournament=tournament))


@routes.delete("/hidden/tournaments/<tournament>", access=with_a_reason)
def unhide_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Show a hidden tournament again."""
    commands.act(warrant, "unhide", Subject(tournament=tournament))


@routes.put("/hidden/seasons/<season>", access=with_a_reason)
def hide_season(commands: ModerationCommands, warrant: Warrant, season: str) -> None:
    """Take a season off the list. Only its admins and the moderators see it."""
    commands.act(warrant, "hide", Subject(season=season))


@routes.delete("/hidden/seasons/<season>", access=with_a_reason)
def unhide_season(commands: ModerationCommands, warrant: Warrant, season: str) -> None:
    """Show a hidden season again."""
    commands.act(warrant, "unhide", Subject(season=season))


@routes.put("/hidden/boards/<board>", access=with_a_reason)
def hide_board(commands: ModerationCommands, warrant: Warrant, board: str) -> None:
    """Take a board off the public list. Only its owner and the moderators see it."""
    commands.act(warrant, "hide", Subject(board=board))


@routes.delete("/hidden/boards/<board>", access=with_a_reason)
def unhide_board(commands: ModerationCommands, warrant: Warrant, board: str) -> None:
    """Show a hidden board again."""
    commands.act(warrant, "unhide", Subject(board=board))


@routes.put("/struck/games/<game>", access=with_a_reason)
def strike_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Strike a game's result from the ratings, which are counted again."""
    commands.act(warrant, "strike", Subject(game=game))


@routes.delete("/struck/games/<game>", access=with_a_reason)
def unstrike_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Let a struck game count for the ratings again."""
    commands.act(warrant, "unstrike", Subject(game=game))


@routes.put("/struck/tournaments/<tournament>", access=with_a_reason)
def strike_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Strike a tournament's results from the ratings, which are counted again."""
    commands.act(warrant, "strike", Subject(tournament=tournament))


@routes.delete("/struck/tournaments/<tournament>", access=with_a_reason)
def unstrike_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Let a struck tournament count for the ratings again."""
    commands.act(warrant, "unstrike", Subject(tournament=tournament))


@routes.delete("/games/<game>/chat/<int:message>", access=with_a_reason)
def remove_chat_message(
    commands: ModerationCommands, warrant: Warrant, game: str, message: int
) -> None:
    """Remove a message for good."""
    commands.act(warrant, "remove", Subject(game=game, message=message))


@routes.delete("/tournaments/<tournament>", access=with_a_reason)
def remove_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Hide a tournament, end it, call off its games, and blank its words for good."""
    commands.act(warrant, "remove", Subject(tournament=tournament))


@routes.delete("/seasons/<season>", access=with_a_reason)
def remove_season(commands: ModerationCommands, warrant: Warrant, season: str) -> None:
    """Delete a season for good. Its tournaments stay."""
    commands.act(warrant, "remove", Subject(season=season))


@routes.delete("/boards/<board>", access=with_a_reason)
def remove_board(commands: ModerationCommands, warrant: Warrant, board: str) -> None:
    """Delete a board for good, and blank its names in the games that were played on it."""
    commands.act(warrant, "remove", Subject(board=board))


@routes.post("/invitations", access=moderator, status=201)
def issue_invitation(
    commands: ModerationCommands,
    queries: ModerationQueries,
    origin: Origin,
    now: Now,
    me: Player,
    body: NewInvitationRequest,
) -> v.InvitationView:
    """A link with which so many people can sign up, even while sign-up is closed."""
    end = now() + body.days * DAY * SECOND
    issued = commands.invite(Warrant(me.id, body.reason), body.uses, end)
    return queries.invitation(*issued, origin)


@routes.get("/invitations", access=moderator)
def list_invitations(queries: ModerationQueries, origin: Origin) -> v.InvitationsView:
    """Those that can still be used."""
    return v.InvitationsView(queries.invitations(origin))


@routes.delete("/invitations/<invitation>", access=moderator)
def end_invitation(commands: ModerationCommands, me: Player, invitation: str) -> None:
    """End an invitation now."""
    commands.end_invitation(Warrant(me.id, ""), invitation)
