"""Routes for moderators."""

from typing import Any

from marshmallow import Schema

from domain.events import Json
from domain.messages import Refusal, not_found
from domain.moderation import Subject
from domain.schemas import text, whole
from domain.spans import SECOND
from service.features.moderation import views as v
from service.features.moderation.commands import ModerationCommands, Warrant
from service.features.moderation.queries import ModerationQueries
from service.features.moderation.reports_api import LONGEST_REASON, reason_in
from service.http.limits import DAY
from service.http.routes import API_ROOT, Routes
from service.http.schemas import number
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


class WarrantSchema(Schema):
    reason = text(LONGEST_REASON, required=True)


class RenamingSchema(WarrantSchema):
    name = text(200, load_default=None, metadata={"description": "By default, a neutral one."})


class NewInvitationSchema(Schema):
    uses = whole(1, MOST_USES, load_default=1)
    days = whole(1, MOST_DAYS, load_default=7, metadata={"description": "Until it ends."})
    reason = text(LONGEST_REASON, 0, load_default="", metadata={"description": "Whom it is for."})


class QueueQuerySchema(Schema):
    limit = number(1, 100, load_default=50)


class LogQuerySchema(QueueQuerySchema):
    cursor = number(1, load_default=None, metadata={"description": "The last page's `next`."})


def moderator(me: Player) -> None:
    """A moderator."""
    if not me.moderator:
        raise Refusal("not_a_moderator", "Only a moderator can do that.")


def with_a_reason(me: Player, body: Json) -> Warrant:
    """A moderator."""
    moderator(me)
    return Warrant(me.id, reason_in(body))


ACTS: Any = {"access": with_a_reason, "body": WarrantSchema}


@routes.get("/reports", access=moderator, query=QueueQuerySchema)
def list_abuse_reports(
    queries: ModerationQueries, viewer: Viewer, query: Json
) -> v.PlayerReportsView:
    """The reports that wait, oldest first. Acting on a thing closes those about it."""
    return queries.reports(viewer, **query)


@routes.delete("/reports/<report>", **ACTS)
def dismiss_abuse_report(commands: ModerationCommands, warrant: Warrant, report: str) -> None:
    """Close a report, and do nothing else."""
    commands.dismiss(warrant, report)


@routes.get("/log", access=moderator, query=LogQuerySchema)
def show_moderation_log(
    queries: ModerationQueries, viewer: Viewer, query: Json
) -> v.ModerationLogView:
    """What moderators and the host have done, newest first."""
    return queries.log(viewer, **query)


@routes.get("/hidden", access=moderator, query=LogQuerySchema)
def list_hidden(queries: ModerationQueries, viewer: Viewer, query: Json) -> v.ModerationLogView:
    """All that is hidden now, each as the line of the log that hid it, newest first."""
    return queries.hidden(viewer, **query)


@routes.put("/bans/<player>", **ACTS)
def ban_player(commands: ModerationCommands, warrant: Warrant, player: str) -> None:
    """Shut a player out, and withdraw them from live games and tournaments."""
    commands.ban(warrant, player)


@routes.delete("/bans/<player>", **ACTS)
def unban_player(commands: ModerationCommands, warrant: Warrant, player: str) -> None:
    """Let a banned player sign in again."""
    commands.unban(warrant, player)


@routes.put("/names/<player>", access=with_a_reason, body=RenamingSchema)
def rename_player(commands: ModerationCommands, warrant: Warrant, player: str, body: Json) -> None:
    """Rename a player, and tell them. They can sign in by the old name, but not take it back."""
    commands.rename(warrant, player, body["name"])


@routes.put("/hidden/games/<game>", **ACTS)
def hide_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Take a game off the public lists. Only its players and the moderators see it."""
    commands.hide(warrant, Subject(game=game), hidden=True)


@routes.delete("/hidden/games/<game>", **ACTS)
def unhide_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Show a hidden game again."""
    commands.hide(warrant, Subject(game=game), hidden=False)


@routes.put("/hidden/tournaments/<tournament>", **ACTS)
def hide_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Take a tournament off every list. Only its admins, entrants and moderators see it."""
    commands.hide(warrant, Subject(tournament=tournament), hidden=True)


@routes.delete("/hidden/tournaments/<tournament>", **ACTS)
def unhide_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Show a hidden tournament again."""
    commands.hide(warrant, Subject(tournament=tournament), hidden=False)


@routes.put("/hidden/seasons/<season>", **ACTS)
def hide_season(commands: ModerationCommands, warrant: Warrant, season: str) -> None:
    """Take a season off the list. Only its admins and the moderators see it."""
    commands.hide(warrant, Subject(season=season), hidden=True)


@routes.delete("/hidden/seasons/<season>", **ACTS)
def unhide_season(commands: ModerationCommands, warrant: Warrant, season: str) -> None:
    """Show a hidden season again."""
    commands.hide(warrant, Subject(season=season), hidden=False)


@routes.put("/hidden/boards/<board>", **ACTS)
def hide_board(commands: ModerationCommands, warrant: Warrant, board: str) -> None:
    """Take a board off the public list. Only its owner and the moderators see it."""
    commands.hide(warrant, Subject(board=board), hidden=True)


@routes.delete("/hidden/boards/<board>", **ACTS)
def unhide_board(commands: ModerationCommands, warrant: Warrant, board: str) -> None:
    """Show a hidden board again."""
    commands.hide(warrant, Subject(board=board), hidden=False)


@routes.put("/struck/games/<game>", **ACTS)
def strike_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Strike a game's result from the ratings, which are counted again."""
    commands.strike(warrant, Subject(game=game), struck=True)


@routes.delete("/struck/games/<game>", **ACTS)
def unstrike_game(commands: ModerationCommands, warrant: Warrant, game: str) -> None:
    """Let a struck game count for the ratings again."""
    commands.strike(warrant, Subject(game=game), struck=False)


@routes.put("/struck/tournaments/<tournament>", **ACTS)
def strike_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Strike a tournament's results from the ratings, which are counted again."""
    commands.strike(warrant, Subject(tournament=tournament), struck=True)


@routes.delete("/struck/tournaments/<tournament>", **ACTS)
def unstrike_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Let a struck tournament count for the ratings again."""
    commands.strike(warrant, Subject(tournament=tournament), struck=False)


@routes.delete("/games/<game>/chat/<int:message>", **ACTS)
def remove_chat_message(
    commands: ModerationCommands, warrant: Warrant, game: str, message: int
) -> None:
    """Remove a message for good."""
    if not commands.remove_message(warrant, game, message):
        raise not_found()


@routes.delete("/tournaments/<tournament>", **ACTS)
def remove_tournament(commands: ModerationCommands, warrant: Warrant, tournament: str) -> None:
    """Hide a tournament, end it, call off its games, and blank its words for good."""
    commands.remove_tournament(warrant, tournament)


@routes.delete("/seasons/<season>", **ACTS)
def remove_season(commands: ModerationCommands, warrant: Warrant, season: str) -> None:
    """Delete a season for good. Its tournaments stay."""
    commands.remove_season(warrant, season)


@routes.delete("/boards/<board>", **ACTS)
def remove_board(commands: ModerationCommands, warrant: Warrant, board: str) -> None:
    """Delete a board for good, and blank its names in the games that were played on it."""
    commands.remove_board(warrant, board)


@routes.post("/invitations", access=moderator, body=NewInvitationSchema, status=201)
def issue_invitation(
    commands: ModerationCommands,
    queries: ModerationQueries,
    origin: Origin,
    now: Now,
    me: Player,
    body: Json,
) -> v.InvitationView:
    """A link with which so many people can sign up, even while sign-up is closed."""
    end = now() + body["days"] * DAY * SECOND
    issued = commands.invite(Warrant(me.id, body["reason"]), body["uses"], end)
    return queries.invitation(*issued, origin)


@routes.get("/invitations", access=moderator)
def list_invitations(queries: ModerationQueries, origin: Origin) -> v.InvitationsView:
    """Those that can still be used."""
    return v.InvitationsView(queries.invitations(origin))


@routes.delete("/invitations/<invitation>", access=moderator)
def end_invitation(commands: ModerationCommands, me: Player, invitation: str) -> None:
    """End an invitation now."""
    commands.end_invitation(Warrant(me.id, ""), invitation)
