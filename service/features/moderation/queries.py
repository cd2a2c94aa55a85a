"""Reading the queue and the log. Neither holds a copy of a name or a message, so those can go."""

from dataclasses import dataclass
from itertools import islice

from msgspec.structs import asdict

from domain.events import Json
from domain.log import Entry
from domain.moderation import Moderated, Subject
from domain.timestamps import to_rfc3339
from projections.design import DESIGN
from projections.tournament import OVERVIEW
from projections.views import derive
from service.eventstore.projector import Projector
from service.features.accounts.invitations import Invitation, Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.boards.store import NAME, board_stream
from service.features.chat.store import ChatStore
from service.features.games.queries import GameQueries
from service.features.moderation import views as v
from service.features.moderation.store import ModerationLog, ReportStore
from service.features.tournaments.store import tournament_stream
from service.http.viewer import Origin, Viewer
from service.storage.hashes import Hashes


@dataclass(frozen=True)
class ModerationQueries:
    _log: ModerationLog
    _reports: ReportStore
    _invitations: Invitations
    _players: PlayerQueries
    _chats: ChatStore
    _games: GameQueries
    _projector: Projector
    _hashes: Hashes

    def reports(self, viewer: Viewer, limit: int) -> v.PlayerReportsView:
        waiting = self._reports.all()
        oldest = [
            v.PlayerReportView(
                **self.about(each.subject, viewer),
                id=key,
                by=self._players.person(each.by, viewer),
                at=to_rfc3339(each.at),
                reason=each.reason,
            )
            for key, each in islice(waiting.items(), limit)
        ]
        return v.PlayerReportsView(oldest, len(waiting))

    def log(self, viewer: Viewer, limit: int, cursor: int | None) -> v.ModerationLogView:
        entries = self._log.latest(limit, cursor)
        more = entries[-1].version if entries and entries[-1].version > 1 else None
        return v.ModerationLogView([self._line(entry, viewer) for entry in entries], more)

    def invitations(self, origin: Origin) -> list[v.InvitationView]:
        return [self.invitation(*each, origin) for each in self._invitations.live().items()]

    def invitation(self, key: str, found: Invitation, origin: Origin) -> v.InvitationView:
        code, end = self._invitations.code_of(key), to_rfc3339(found.expires_at)
        url = f"{origin}/join/{code}"
        return derive(v.InvitationView, found, id=key, code=code, url=url, expires_at=end)

    def about(self, subject: Subject, viewer: Viewer) -> Json:
        """The fields of a SubjectView."""
        text, author, hidden = self._look_at(subject)
        return asdict(subject) | {
            "message": str(subject.message) if subject.message else None,
            "text": text,
            "author": self._players.person(author, viewer) if author else None,
            "hidden": hidden,
            "banned": bool(author and self._players.is_banned(author)),
        }

    def _line(self, entry: Entry, viewer: Viewer) -> v.LogLineView:
        event, by = entry.event, entry.cause and entry.cause.by
        assert isinstance(event, Moderated)
        return v.LogLineView(
            **self.about(event.subject, viewer),
            by=self._players.person(by, viewer) if by else None,
            at=to_rfc3339(entry.at),
            action=event.action,
            reason=event.reason,
        )

    def _look_at(self, subject: Subject) -> tuple[str | None, str | None, bool]:
        """Its text, its author, and whether it is hidden."""
        if player := subject.player:
            return self._players.names([player]).get(player), player, False
        if subject.tournament:
            stream = tournament_stream(subject.tournament)
            for t in (each[OVERVIEW] for each in self._projector.read([stream], OVERVIEW).values()):
                return "\n".join(filter(None, [t.name, t.description])), t.admins[0], t.hidden
        if subject.board:
            stream = board_stream(subject.board)
            for design in (
                each[DESIGN] for each in self._projector.read([stream], DESIGN).values()
            ):
                return self._hashes.get(stream, NAME)[0], design.owner, design.hidden
        if subject.game and (game := self._games.boards([subject.game]).get(subject.game)):
            said = subject.message and self._chats.message(subject.game, subject.message)
            return (said.text, said.player, game.hidden) if said else (None, None, game.hidden)
        return None, None, False
