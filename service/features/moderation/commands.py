"""A moderator's decision is checked and logged. A follow-up then carries out the log, in order."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from domain.board import decider as board
from domain.events import Command
from domain.messages import Refusal, not_found
from domain.moderation import Action, Log, Moderate, Moderated, Subject
from domain.season import commands as season
from domain.study import decider as study
from domain.table import commands as game
from domain.tournament import commands as tournament
from service.eventstore.follow_ups import Difference
from service.eventstore.handler import Handler
from service.eventstore.idempotency import Caller
from service.features.accounts.commands import AccountCommands
from service.features.accounts.invitations import Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import AccountStore, Invitation, InvitationStore
from service.features.boards.commands import BoardCommands
from service.features.chat.store import ChatStore
from service.features.games.commands import GameCommands
from service.features.moderation.store import LOG, ModerationLog, ReportStore
from service.features.notices.commands import NoticeCommands
from service.features.seasons.commands import SeasonCommands
from service.features.studies.commands import StudyCommands
from service.features.tournaments.commands import TournamentCommands

_CLOSING_REPORTS = "ban", "rename", "hide", "strike", "remove"


class Warrant(NamedTuple):
    by: str | None  # It is None for the host.
    reason: str


@dataclass
class ModerationCommands(Handler[Log]):
    _repository: ModerationLog
    _reports: ReportStore
    _players: PlayerQueries
    _accounts: AccountCommands
    _account_store: AccountStore
    _invitations: Invitations
    _invitation_store: InvitationStore
    _chats: ChatStore
    _games: GameCommands
    _tournaments: TournamentCommands
    _seasons: SeasonCommands
    _boards: BoardCommands
    _studies: StudyCommands
    _notices: NoticeCommands

    def act(self, warrant: Warrant, action: Action, subject: Subject) -> None:
        """Log an action, unless whatever it concerns would refuse it."""
        self._catch_up()
        line = Moderated(action, subject, warrant.reason)
        if subject.player:
            self._require_below(warrant, subject.player)
            if action == "unban" and not self._players.is_banned(subject.player):
                return
        elif subject.game and subject.message is not None:
            if not self._chats.message(subject.game, subject.message):
                raise not_found()
        elif order := self._order(line):
            handler, id, command = order
            handler.judge(id, command)
        self._log(warrant, line)

    def rename(self, warrant: Warrant, player: str, name: str | None) -> None:
        """Log a renaming. The new name waits in the account, since no name may go into a log."""
        self._require_below(warrant, player)
        self._accounts.require_free(player, name := name or _neutral_name())
        keep = partial(self._account_store.change, player, name_to_impose=name)
        self._log(warrant, Moderated("rename", Subject(player=player), warrant.reason), keep)

    def dismiss(self, warrant: Warrant, report: str) -> None:
        if not (found := self._reports.get(report)):
            raise not_found()
        self._log(warrant, Moderated("dismiss", found.subject, warrant.reason, report))

    def invite(self, warrant: Warrant, uses: int, expires_at: int) -> tuple[str, Invitation]:
        issued = self._invitations.issue(str(warrant.by), uses, expires_at)
        self._log(warrant, Moderated("invite", Subject(), warrant.reason))
        return issued

    def end_invitation(self, warrant: Warrant, key: str) -> None:
        if not self._invitation_store.get(key):
            raise not_found()
        self._log(warrant, Moderated("end_invitation", Subject(), warrant.reason, key))

    def differences(self, log: str) -> Iterator[Difference]:
        """Yield the waiting lines as one difference, so none waits for another's follow-ups."""
        if self._repository.waiting():
            yield Difference(ModerationLog.stream(log), "is not carried out", self._catch_up)

    def _log(self, warrant: Warrant, line: Moderated, keep: partial[None] | None = None) -> None:
        self._repository.begin_counting()
        self.handle(LOG, Moderate(line), Caller(warrant.by) if warrant.by else None, keep=keep)
        self._catch_up()  # The handler has done this already, but would not have told of a failure.

    def _catch_up(self) -> None:
        while waiting := self._repository.waiting():
            line = waiting[0].event
            assert isinstance(line, Moderated)
            with suppress(Refusal):  # The thing has been deleted since.
                self._carry_out(line)
            if line.action in _CLOSING_REPORTS:
                self._reports.close_all_on(line.subject)
            self._repository.note_carried_out(waiting[0].version)

    def _carry_out(self, line: Moderated) -> None:
        match line.action, line.subject:
            case "dismiss", _:
                self._reports.drop(str(line.key))
            case "end_invitation", _:
                self._invitation_store.drop(str(line.key))
            case "ban", Subject(player=str(player)):
                self._accounts.ban(player)
            case "unban", Subject(player=str(player)):
                self._accounts.unban(player)
            case "rename", Subject(player=str(player)):
                self._impose_name(player)
            case "add_moderator", Subject(player=str(player)):
                self._accounts.appoint_moderator(player)
            case "remove_moderator", Subject(player=str(player)):
                self._accounts.dismiss_moderator(player)
                self._invitation_store.drop(*self._invitations.issued_by(player))
            case "remove", Subject(game=str(chat), message=int(message)):
                self._chats.remove(chat, message)
            case _ if order := self._order(line):
                handler, id, command = order
                handler.handle(id, command)  # The moderator is named in this log, and no other.

    def _order(self, line: Moderated) -> tuple[Handler[Any], str, Command] | None:
        """Return the command that a line gives to the stream that it concerns."""
        on = not line.action.startswith("un")
        match line.action.removeprefix("un"), line.subject:
            case "hide", Subject(game=str(id)):
                return self._games, id, game.Hide(on)
            case "strike", Subject(game=str(id)):
                return self._games, id, game.Strike(on)
            case "hide", Subject(tournament=str(id)):
                return self._tournaments, id, tournament.Hide(on)
            case "strike", Subject(tournament=str(id)):
                return self._tournaments, id, tournament.Strike(on)
            case "remove", Subject(tournament=str(id)):
                return self._tournaments, id, tournament.Remove()
            case action, Subject(season=str(id)):
                return self._seasons, id, season.Hide(on) if action == "hide" else season.Delete()
            case action, Subject(board=str(id)):
                return self._boards, id, board.Hide(on) if action == "hide" else board.Delete()
            case action, Subject(study=str(id)):
                return self._studies, id, study.Hide(on) if action == "hide" else study.Delete()
        return None

    def _impose_name(self, player: str) -> None:
        if name := self._account_store.find(player).name_to_impose:
            try:
                self._accounts.rename(player, name, by_moderator=True)
            except Refusal:  # Somebody has taken it meanwhile.
                self._accounts.rename(player, _neutral_name(), by_moderator=True)
            self._notices.tell(player, "renamed")
            self._account_store.swap(player, "name_to_impose", name, "")

    def _require_below(self, warrant: Warrant, player: str) -> None:
        self._players.profile(player)
        if warrant.by and self._players.is_moderator(player):
            raise Refusal("is_a_moderator", "Only the host can do that to a moderator.")


def _neutral_name() -> str:
    return f"Rider {secrets.token_hex(3)}"
