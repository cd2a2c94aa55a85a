"""The route by which players report something to the moderators."""

from typing import Any

from marshmallow import fields
from msgspec.structs import astuple

from domain.events import Json
from domain.messages import Refusal, invalid, msg, not_found
from domain.moderation import Subject
from domain.schemas import text
from service.features.accounts import names
from service.features.accounts.queries import PlayerQueries
from service.features.boards.queries import BoardQueries
from service.features.chat.store import ChatStore
from service.features.games.queries import GameQueries
from service.features.moderation.store import Report, ReportStore
from service.features.moderation.views import FiledView
from service.features.notices.commands import NoticeCommands
from service.features.seasons.queries import SeasonQueries
from service.features.tournaments.queries import TournamentQueries
from service.http import scopes
from service.http.limits import DAY, Rate
from service.http.routes import Routes
from service.http.schemas import InviteSchema, number
from service.http.viewer import Me
from service.runtime.clock import Now
from service.runtime.signer import Signer

routes = Routes("reporting", "Telling the moderators of abuse", scopes.PLAY)
REPORTS_A_DAY = Rate("abuse-reports", DAY, player=30, shared=True)
MOST_WAITING = 2000
LONGEST_REASON = 500
KINDS = "player", "tournament", "season", "board", "game"


class MessageId(fields.String):
    """Text, as the chat gives it, or a number."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return number(1).deserialize(value)


class NewAbuseReportSchema(InviteSchema):
    player = text(64)
    tournament = text(64)
    season = text(64)
    board = text(64)
    game = text(64)
    message = MessageId(metadata={"description": "Its id in the `game`'s chat."})
    reason = text(LONGEST_REASON, required=True)


def reason_in(body: Json) -> str:
    if reason := names.tidy_lines(body["reason"], "reason"):
        return reason
    raise invalid("reason", msg("Give a reason."))


def sees_it(
    players: PlayerQueries,
    tournaments: TournamentQueries,
    seasons: SeasonQueries,
    boards: BoardQueries,
    games: GameQueries,
    chats: ChatStore,
    me: Me,
    body: Json,
) -> Subject:
    """A player who may see what they report."""
    given = {kind: body[kind] for kind in (*KINDS, "message") if kind in body}
    if len(given.keys() & KINDS) != 1 or ("message" in given and "game" not in given):
        raise invalid("body", msg("Name one player, tournament, season, board or game’s message."))
    subject = Subject(**given)
    if subject.player:
        players.profile(subject.player)
    if subject.tournament:
        tournaments.visible(subject.tournament, me.id, body["invite"])
    if subject.season:
        seasons.visible(subject.season, me)
    if subject.board and not boards.board(subject.board, me).owner:
        raise not_found()  # it is built in
    if subject.game:
        games.board(subject.game, me.id, body["invite"])
        if subject.message and not chats.message(subject.game, subject.message):
            raise not_found()
    return subject


@routes.post(
    "/reports", access=sees_it, limits=(REPORTS_A_DAY,), body=NewAbuseReportSchema, status=201
)
def report_abuse(
    reports: ReportStore,
    players: PlayerQueries,
    notices: NoticeCommands,
    signer: Signer,
    now: Now,
    me: Me,
    subject: Subject,
    body: Json,
) -> FiledView:
    """Report a name, a message, a tournament, a season or a board. It replaces my last on it."""
    if reports.count() >= MOST_WAITING:
        raise Refusal("too_many_reports", "Too many reports wait for the moderators. Try later.")
    key = signer.sign("report", me.id, repr(astuple(subject)))
    reports.put(key, Report(me.id, now(), subject, reason_in(body)))
    for moderator in players.moderators() - {me.id}:
        notices.tell(moderator, "report_waiting")
    return FiledView(key)
