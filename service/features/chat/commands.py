"""Writing in a table's chat, and muting players."""

import re
from math import ceil

from msgspec.structs import replace

from domain.messages import Refusal, invalid, msg
from service.eventstore.idempotency import Caller
from service.features.chat.store import ChatMessage, ChatStore, Pace, chats_of, mutes_of
from service.runtime.clock import Now
from service.settings import Settings
from service.storage.hashes import Hashes

LONGEST_MESSAGE = 500
PACE = Pace(most=1000, pause=3000, burst=10)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class ChatCommands:
    def __init__(self, store: ChatStore, hashes: Hashes, settings: Settings, now: Now) -> None:
        self._store, self._hashes, self._settings, self._now = store, hashes, settings, now

    def post(self, game: str, caller: Caller, text: str) -> tuple[int, ChatMessage]:
        text = text.strip()
        if not text or _CONTROLS.search(text):
            raise invalid("text", msg("Write some text, without control characters."))
        # Noted first, so that a crash leaves no message which `forget` can't find.
        self._hashes.put(chats_of(caller.id), {game: ""})
        now, pace = self._now(), PACE if self._settings.rate_limits else PACE._replace(pause=0)
        message = ChatMessage(caller.id, now, text)
        outcome, number, at = self._store.add(game, message, caller.idempotency, pace)
        if outcome == "reused":
            raise Refusal("idempotency_key_reused", "This key was used for another message.")
        if outcome == "full":
            raise Refusal(
                "chat_full", "A player can write {most} messages in one game.", most=pace.most
            )
        if outcome == "early":
            refusal = Refusal("rate_limited", "You are writing too fast. Wait a few seconds.")
            raise refusal.with_facts(retry_after=ceil((at - now) / 1000))
        return number, replace(message, at=at)

    def remove(self, game: str, message_id: str | int) -> bool:
        """Whether there was such a message."""
        return self._store.remove(game, str(message_id))

    def mute(self, player: str, other: str) -> None:
        if other == player:
            raise Refusal("cannot_mute_yourself", "You can't mute yourself.")
        self._hashes.put(mutes_of(player), {other: ""})

    def unmute(self, player: str, other: str) -> None:
        self._hashes.drop(mutes_of(player), other)

    def forget(self, player: str) -> None:
        for game in self._hashes.read(chats_of(player)):
            self._store.forget(game, player)
        self._hashes.erase(chats_of(player))
        self._hashes.erase(mutes_of(player))
