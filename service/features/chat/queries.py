"""Reading a table's chat."""

from msgspec.structs import asdict

from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, derive
from service.features.accounts.blocks import Blocks
from service.features.accounts.queries import PersonView, PlayerQueries, people, person
from service.features.chat.store import ChatMessage, ChatStore, chats_of, mutes_of
from service.http.viewer import Viewer
from service.storage.hashes import Hashes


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


class ChatQueries:
    def __init__(
        self, store: ChatStore, hashes: Hashes, players: PlayerQueries, blocks: Blocks
    ) -> None:
        self._store, self._hashes, self._players, self._blocks = store, hashes, players, blocks

    def latest(self, game: str, viewer: Viewer, limit: int, before: int | None) -> ChatView:
        messages, first = self._store.latest(game, limit, before)
        writers = {message.player for message in messages.values()}
        muted, names = self.muted_by(viewer.id), self._players.names(writers)
        left_out = muted.union(self._blocks.of(viewer.id) if viewer.id else ())
        shown = [
            MessageView.of(number, message, person(message.player, names, viewer))
            for number, message in messages.items()
            if message.player not in left_out
        ]
        return ChatView(
            people(sorted(muted & writers), names), shown, str(first) if first > 1 else None
        )

    def mutes(self, player: str) -> MutesView:
        muted = self.muted_by(player)
        return MutesView(people(sorted(muted), self._players.names(muted)))

    def muted_by(self, player: str | None) -> set[str]:
        return set(self._hashes.read(mutes_of(player))) if player else set()

    def export(self, player: str) -> object:
        messages = [
            {"game": game, "id": str(number)}
            | {name: value for name, value in asdict(message).items() if name != "player"}
            | {"at": to_rfc3339(message.at)}
            for game in sorted(self._hashes.read(chats_of(player)))
            for number, message in self._store.written_by(game, player).items()
        ]
        return {"messages": messages, "muted": sorted(self.muted_by(player))}
