from dataclasses import dataclass

from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, derive
from service.features.accounts.queries import PersonView, PlayerQueries, people, person
from service.features.accounts.store import Blocks
from service.features.chat.store import ChatMessage, ChatStore
from service.http.viewer import Viewer


class MessageView(View, frozen=True):
    id: str
    player: PersonView
    at: Timestamp
    text: str

    @classmethod
    def of(cls, number: int, message: ChatMessage, writer: PersonView) -> "MessageView":
        return derive(cls, message, id=str(number), player=writer, at=to_rfc3339(message.at))


class MutesView(View, frozen=True):
    muted: list[PersonView]


class ChatView(MutesView, frozen=True):
    messages: list[MessageView]
    next: str | None


@dataclass
class ChatQueries:
    _store: ChatStore
    _players: PlayerQueries
    _blocks: Blocks

    def latest(self, game: str, viewer: Viewer, limit: int, before: int | None) -> ChatView:
        messages, first = self._store.latest(game, limit, before)
        writers = {message.player for message in messages.values()}
        muted, names = self._store.muted_by(viewer.id), self._players.names(writers)
        left_out = muted.union(self._blocks.of(viewer.id) if viewer.id else ())
        shown = [
            MessageView.of(number, message, person(message.player, names, viewer))
            for number, message in messages.items()
            if message.player not in left_out
        ]
        earlier = str(first) if first > 1 else None
        return ChatView(people(sorted(muted & writers), names), shown, earlier)

    def mutes(self, player: str) -> MutesView:
        muted = self._store.muted_by(player)
        return MutesView(people(sorted(muted), self._players.names(muted)))

    def export(self, player: str) -> object:
        messages = [
            {"game": game, "id": str(number), "at": to_rfc3339(message.at), "text": message.text}
            for game in self._store.games_of(player)
            for number, message in self._store.written_by(game, player).items()
        ]
        return {"messages": messages, "muted": sorted(self._store.muted_by(player))}
