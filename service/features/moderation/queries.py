"""These queries read the reports and the log. Neither copies names or messages, so those can go."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import asdict

from domain.events import Json
from domain.log import Entry
from domain.moderation import Moderated, Subject
from domain.timestamps import to_rfc3339
from projections.board import BOARD
from projections.overview import GameOverview
from projections.season import SEASON
from projections.tournament import OVERVIEW
from projections.tournament_views import Overview
from projections.views import derive
from service.eventstore.projector import Projector
from service.features.accounts.invitations import Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import Invitation
from service.features.boards.store import Boards, BoardStore
from service.features.chat.store import ChatStore
from service.features.games.queries import GameQueries
from service.features.moderation import views as v
from service.features.moderation.store import LOG, ModerationLog, Report, ReportStore
from service.features.seasons.store import Seasons
from service.features.studies.queries import StudyQueries
from service.features.tournaments.messages import Messages
from service.features.tournaments.store import Tournaments
from service.http.requests import LAST_VERSION
from service.http.viewer import Origin, Viewer


class _Look(NamedTuple):
    """A look is the present state of something that was reported or acted on."""

    text: str | None = None
    author: str | None = None
    hidden: bool = False
    struck: bool = False
    removed: bool = False
    played_on: str | None = None


@dataclass(frozen=True)
class ModerationQueries:
    _log: ModerationLog
    _reports: ReportStore
    _invitations: Invitations
    _players: PlayerQueries
    _messages: Messages
    _chats: ChatStore
    _games: GameQueries
    _projector: Projector
    _boards: BoardStore
    _studies: StudyQueries

    def reports(self, viewer: Viewer, limit: int) -> v.PlayerReportsView:
        waiting = sorted(self._reports.all().items(), key=lambda each: (each[1].at, each[0]))

        def view(key: str, report: Report) -> v.PlayerReportView:
            by, at = self._players.person(report.by, viewer), to_rfc3339(report.at)
            subject = self.about(report.subject, viewer)
            return derive(v.PlayerReportView, report, **subject, id=key, by=by, at=at)

        return v.PlayerReportsView([view(*each) for each in waiting[:limit]], len(waiting))

    def log(self, viewer: Viewer, limit: int, cursor: int | None) -> v.ModerationLogView:
        end = min(self._log.read().length, (cursor or LAST_VERSION) - 1)
        entries = self._log.entries(LOG, max(0, end - limit), min(end, limit))[::-1] if end else []
        more = entries[-1].version if end > limit else None
        return v.ModerationLogView([self._line(entry, viewer) for entry in entries], more)

    def hidden(self, viewer: Viewer, limit: int, cursor: int | None) -> v.ModerationLogView:
        """Return the log's line for each hidden thing, less those that have since been deleted."""
        hidings = reversed([*self._log.read().hidden.values()])
        entries = [each for each in hidings if not cursor or each.version < cursor]
        lines = (self._line(entry, viewer) for entry in entries[:limit])
        more = entries[limit - 1].version if len(entries) > limit else None
        return v.ModerationLogView([each for each in lines if each.hidden], more)

    def invitations(self, origin: Origin) -> list[v.InvitationView]:
        return [self.invitation(*each, origin) for each in self._invitations.live().items()]

    def invitation(self, key: str, found: Invitation, origin: Origin) -> v.InvitationView:
        code, end = self._invitations.code_of(key), to_rfc3339(found.expires_at)
        url = f"{origin}/join/{code}"
        return derive(v.InvitationView, found, id=key, code=code, url=url, expires_at=end)

    def about(self, subject: Subject, viewer: Viewer) -> Json:
        """Return the fields of a SubjectView."""
        look = self._look_at(subject, viewer)
        author = self._players.person(look.author, viewer) if look.author else None
        banned = bool(look.author and self._players.is_banned(look.author))
        message = str(subject.message) if subject.message else None
        return asdict(subject) | dict(look._asdict(), message=message, author=author, banned=banned)

    def _line(self, entry: Entry, viewer: Viewer) -> v.LogLineView:
        event, who = entry.event, entry.cause and entry.cause.by
        assert isinstance(event, Moderated)
        by, at = self._players.person(who, viewer) if who else None, to_rfc3339(entry.at)
        return derive(v.LogLineView, event, **self.about(event.subject, viewer), by=by, at=at)

    def _look_at(self, subject: Subject, viewer: Viewer) -> _Look:
        if study := subject.study and self._studies.as_reported(subject.study, viewer):
            texts = (note.text for note in (*study.comments, *study.variations) if note.text)
            return _Look("\n".join([study.name, *texts]), study.author.id, study.hidden)
        if player := subject.player:
            return _Look(self._players.names([player]).get(player), player)
        read = self._projector.documents
        for key, t in read(Tournaments.kind, filter(None, [subject.tournament]), OVERVIEW).items():
            if t.deleted:
                return _Look(author=t.admins[0])
            sent = (f"{m.by.name}: {m.text}" for m in self._messages.shown(key, t.messages, viewer))
            words = "\n".join(filter(None, [t.name, t.game_name, t.description, *sent]))
            return _Look(words, t.admins[0], t.hidden, t.struck, played_on=_board_in(t))
        for s in read(Seasons.kind, filter(None, [subject.season]), SEASON).values():
            words = "\n".join(filter(None, [s.terms.name, s.terms.game_name]))
            return _Look() if s.deleted else _Look(words, s.admins[0], s.hidden)
        for key, state in read(Boards.kind, filter(None, [subject.board]), BOARD).items():
            [name] = [None] if state.deleted else self._boards.names([key])
            hidden = state.hidden and not state.deleted
            return _Look(name, state.owner, hidden, removed=state.removed)
        if subject.game and (game := self._games.overviews([subject.game]).get(subject.game)):
            said = subject.message and self._chats.message(subject.game, subject.message)
            text, author = (said.text, said.player) if said else (None, None)
            hidden = game.hidden and not game.deleted
            return _Look(text, author, hidden, game.struck, played_on=_board_in(game))
        return _Look()


def _board_in(played: GameOverview | Overview) -> str | None:
    """Return the id of the player's board that a game or a tournament is played on."""
    return played.options.get("board")
