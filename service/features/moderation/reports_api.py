"""Players report abuse to the moderators through this route."""

from typing import Annotated, Any

from marshmallow import fields
from msgspec.structs import astuple

from domain.messages import Refusal, invalid, msg, not_found
from domain.moderation import Subject
from domain.schemas import Between, Length
from projections.views import about, derive
from service.features.accounts import names
from service.features.accounts.queries import PlayerQueries
from service.features.boards.queries import BoardQueries
from service.features.chat.store import ChatStore
from service.features.games.queries import GameQueries
from service.features.moderation.store import Report, ReportStore
from service.features.moderation.views import FiledView
from service.features.notices.commands import NoticeCommands
from service.features.seasons.queries import SeasonQueries
from service.features.studies.queries import StudyQueries
from service.features.tournaments.queries import TournamentQueries
from service.http import scopes
from service.http.limits import DAY, Rate
from service.http.requests import LAST_VERSION, InviteRequest
from service.http.routes import Routes
from service.http.viewer import Me
from service.runtime.clock import Now
from service.runtime.signer import Signer

routes = Routes("reporting", "Telling the moderators of abuse", scopes.PLAY)
REPORTS_A_DAY = Rate("abuse-reports", DAY, player=30, shared=True)
MOST_WAITING = 2000
LONGEST_REASON = 500


class MessageId(fields.String):
    """This field takes a message's id as text, as the chat gives it, or as a number."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return fields.Integer(validate=Between(1, LAST_VERSION)).deserialize(value)


def _tidy(reason: str) -> str:
    if reason := names.tidy_lines(reason, "reason"):
        return reason
    raise invalid("reason", msg("Give a reason."))


Reason = Annotated[str, Length(1, LONGEST_REASON), _tidy]


class NewAbuseReportRequest(InviteRequest):
    player: str | None = None
    tournament: str | None = None
    season: str | None = None
    board: str | None = None
    study: str | None = None
    game: str | None = None
    message: Annotated[int | None, MessageId, about("The id of a message in `game`.")] = None
    reason: Reason

    def __post_init__(self) -> None:
        named = self.player, self.tournament, self.season, self.board, self.study, self.game
        if sum(map(bool, named)) != 1 or (self.message and not self.game):
            reason = msg("Name one player, tournament, season, board, study or game’s message.")
            raise invalid("body", reason)


def sees_it(
    players: PlayerQueries,
    tournaments: TournamentQueries,
    seasons: SeasonQueries,
    boards: BoardQueries,
    studies: StudyQueries,
    games: GameQueries,
    chats: ChatStore,
    me: Me,
    body: NewAbuseReportRequest,
) -> Subject:
    """A player who may see what they report."""
    subject = derive(Subject, body)
    if subject.player:
        players.profile(subject.player)
    if subject.tournament:
        tournaments.visible(subject.tournament, me.id, body.invite)
    if subject.season:
        seasons.visible(subject.season, me)
    if subject.board and not boards.board(subject.board, me).owner:
        raise not_found()  # A built-in board can't be reported.
    if subject.study:
        studies.study(subject.study, me, body.invite)
    if subject.game:
        games.visible(subject.game, me.id, body.invite)
        if subject.message and not chats.message(subject.game, subject.message):
            raise not_found()
    return subject


@routes.post("/reports", access=sees_it, limits=(REPORTS_A_DAY,), status=201)
def report_abuse(
    reports: ReportStore,
    players: PlayerQueries,
    notices: NoticeCommands,
    signer: Signer,
    now: Now,
    me: Me,
    subject: Subject,
    body: NewAbuseReportRequest,
) -> FiledView:
    """Report a name, message, tournament, season, board or study. It replaces my last on that."""
    if reports.size() >= MOST_WAITING:
        raise Refusal("too_many_reports", "Too many reports wait for the moderators. Try later.")
    key = signer.sign("report", me.id, repr(astuple(subject)))
    reports.put(key, Report(me.id, now(), subject, body.reason))
    for moderator in players.moderators() - {me.id}:
        notices.tell(moderator, "report_waiting")
    return FiledView(key)
