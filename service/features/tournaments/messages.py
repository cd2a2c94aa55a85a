"""An admin's messages are read by a tournament's entrants and admins, and by nobody else."""

from dataclasses import dataclass
from functools import partial

from domain.timestamps import to_rfc3339
from domain.tournament.commands import SendMessage
from domain.tournament.state import Sent
from projections.views import Timestamp, View
from service.features.accounts.queries import PersonView, PlayerQueries, person
from service.features.tournaments.access import Acting
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import MessageTexts
from service.http.viewer import Viewer


class BulletinView(View, frozen=True):
    id: str
    at: Timestamp
    by: PersonView
    text: str


@dataclass
class Messages:
    _texts: MessageTexts
    _queries: TournamentQueries
    _players: PlayerQueries

    def send(self, acting: Acting, text: str) -> BulletinView:
        message = acting.me.new_id()
        keep = partial(self._texts.keep, acting.tournament, {message: text})
        t = acting.handle(SendMessage(message), keep)
        return self.shown(acting.tournament, t.messages[-1:], acting.me)[0]

    def shown(self, tournament: str, sent: tuple[Sent, ...], viewer: Viewer) -> list[BulletinView]:
        """Return the messages whose texts have not been erased, the latest first."""
        texts = self._texts.of(tournament) if sent else {}
        names = self._players.names(each.admin for each in sent)
        return [
            BulletinView(each.id, to_rfc3339(each.at), person(each.admin, names, viewer), text)
            for each in reversed(sent)
            if (text := texts.get(each.id))
        ]

    def written_by(self, player: str) -> dict[str, list[str]]:
        """Return a player's own messages by tournament, for their download."""
        found = {}
        for tournament, t in self._queries.overviews(self._queries.possibly_of(player)).items():
            if mine := tuple(each for each in t.messages if each.admin == player):
                found[tournament] = [
                    m.text for m in self.shown(tournament, mine, Viewer(player, "en"))
                ]
        return found
