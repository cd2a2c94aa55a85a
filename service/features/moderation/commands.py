"""What a moderator can do, or the host from a shell. Each goes into the log, with its reason."""

import secrets
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from domain.events import Event
from domain.messages import Refusal, not_found
from domain.moderation import Action, Moderated, Subject
from domain.table.commands import Strike
from domain.tournament import founding, rounds
from domain.tournament.events import TournamentBlanked, TournamentStruck
from domain.tournament.state import Tournament
from service.eventstore.projector import Projector
from service.features.accounts.commands import AccountCommands
from service.features.accounts.invitations import Invitation, Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.boards.commands import BoardCommands
from service.features.chat.commands import ChatCommands
from service.features.games.commands import GameCommands
from service.features.games.store import game_stream
from service.features.moderation.store import ModerationLog, ReportStore
from service.features.notices.commands import NoticeCommands
from service.features.privacy.commands import PrivacyCommands
from service.features.seasons.commands import SeasonCommands
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.registration import Registration
from service.http.viewer import Player
from service.storage.database import Database


class Warrant(NamedTuple):
    by: str | None  # None for the host
    reason: str


@dataclass(frozen=True)
class ModerationCommands:
    _log: ModerationLog
    _reports: ReportStore
    _players: PlayerQueries
    _accounts: AccountCommands
    _invitations: Invitations
    _privacy: PrivacyCommands
    _chat: ChatCommands
    _games: GameCommands
    _tournaments: TournamentCommands
    _process: ProcessManager
    _boards: BoardCommands
    _projector: Projector
    _seasons: SeasonCommands
    _notices: NoticeCommands
    _registration: Registration
    _database: Database

    def ban(self, warrant: Warrant, player: str) -> None:
        self._below(warrant, player)
        self._privacy.ban(player)
        self._invitations.forget(player)
        self._settled(warrant, "ban", Subject(player=player))

    def unban(self, warrant: Warrant, player: str) -> None:
        self._below(warrant, player)
        if self._players.is_banned(player):
            self._accounts.unban(player)
            self._note(warrant, "unban", Subject(player=player))

    def rename(self, warrant: Warrant, player: str, name: str | None) -> None:
        name = name or f"Rider {secrets.token_hex(3)}"
        self._accounts.rename(self._below(warrant, player), name, by_moderator=True)
        self._notices.tell(player, "renamed")
        self._settled(warrant, "rename", Subject(player=player))

    def hide(self, warrant: Warrant, subject: Subject, *, hidden: bool) -> None:
        if subject.game:
            self._games.hide(subject.game, hidden=hidden)
            self._projector.update([game_stream(subject.game)])  # so that it leaves the lists now
        if subject.tournament:
            rule = partial(founding.hide, hidden=hidden)
            self._tournaments.execute(subject.tournament, None, "hide", rule)
            self._process.settle_tables(subject.tournament)  # Its games follow before the answer.
        if subject.season:
            self._seasons.hide(subject.season, hidden=hidden)
        if subject.board:
            self._boards.hide(subject.board, hidden=hidden)
        if hidden:
            self._settled(warrant, "hide", subject)
        else:
            self._note(warrant, "unhide", subject)

    def strike(self, warrant: Warrant, subject: Subject, *, struck: bool) -> None:
        """Strike results from the ratings, or put them back. The outbox sees to the recount."""
        if subject.game:
            self._games.execute(subject.game, None, lambda uow: uow.execute(Strike(struck)))
        if subject.tournament:
            self._tournaments.moderate(subject.tournament, TournamentStruck(struck))
        if struck:
            self._settled(warrant, "strike", subject)
        else:
            self._note(warrant, "unstrike", subject)

    def remove_message(self, warrant: Warrant, game: str, message: int) -> bool:
        """Whether there was such a message."""
        if removed := self._chat.remove(game, message):
            self._settled(warrant, "remove", Subject(game=game, message=message))
        return removed

    def remove_tournament(self, warrant: Warrant, tournament: str) -> None:
        """Hide it, end it and blank its words. Its events stay, since ratings rest on them."""

        def remove(t: Tournament) -> list[Event]:
            running = t.running
            return [*founding.hide(t, hidden=True), *(rounds.finish(t) if running else [])]

        self._tournaments.execute(tournament, None, "remove", remove)
        self._tournaments.moderate(tournament, TournamentBlanked())
        self._registration.forget_names(tournament)
        self._database.purge_erased()
        self._process.settle_tables(tournament)
        self._settled(warrant, "remove", Subject(tournament=tournament))

    def remove_season(self, warrant: Warrant, season: str) -> None:
        self._seasons.remove(season)
        self._settled(warrant, "remove", Subject(season=season))

    def remove_board(self, warrant: Warrant, board: str) -> None:
        self._boards.delete(board, None)
        self._settled(warrant, "remove", Subject(board=board))

    def dismiss(self, warrant: Warrant, report: str) -> None:
        if not (found := self._reports.all().get(report)):
            raise not_found()
        self._note(warrant, "dismiss", found.subject)
        self._reports.drop(report)

    def invite(self, warrant: Warrant, uses: int, expires_at: int) -> tuple[str, Invitation]:
        issued = self._invitations.issue(str(warrant.by), uses, expires_at)
        self._note(warrant, "invite", Subject())
        return issued

    def end_invitation(self, warrant: Warrant, key: str) -> None:
        self._invitations.revoke(key)
        self._note(warrant, "end_invitation", Subject())

    def add_moderator(self, warrant: Warrant, player: str) -> None:
        self._accounts.appoint_moderator(player)
        self._note(warrant, "add_moderator", Subject(player=player))

    def remove_moderator(self, warrant: Warrant, player: str) -> None:
        self._accounts.dismiss_moderator(player)
        self._invitations.forget(player)
        self._note(warrant, "remove_moderator", Subject(player=player))

    def _below(self, warrant: Warrant, player: str) -> Player:
        """The player, if this may be done to them."""
        profile = self._players.profile(player)
        if warrant.by and self._players.is_moderator(player):
            raise Refusal("is_a_moderator", "Only the host can do that to a moderator.")
        return Player(profile.id, profile.name)

    def _settled(self, warrant: Warrant, action: Action, subject: Subject) -> None:
        """The reports go last, so that after a crash the matter is still in the queue."""
        self._note(warrant, action, subject)
        self._reports.close_all_on(subject)

    def _note(self, warrant: Warrant, action: Action, subject: Subject) -> None:
        self._log.add(warrant.by, Moderated(action, subject, warrant.reason))
