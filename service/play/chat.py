"""Chat at a table, and whom each player has muted."""

import re
from collections.abc import Callable, Iterator
from math import ceil

from domain.messages import Refusal, invalid, msg
from domain.timestamps import to_rfc3339
from service.caller import Caller
from service.storage.chat import ChatMessage, Pace
from service.storage.store import Store

LONGEST_MESSAGE = 500
ALLOWANCE = Pace(most=1000, pause=3000, burst=10)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def _chats_of(player: str) -> str:
    return f"chats:{player}"


def _mutes_of(player: str) -> str:
    return f"mutes:{player}"


class Chat:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._data, self._chats, self._now = store.data, store.chats, now

    def post(self, game: str, caller: Caller, text: str, *, paced: bool) -> tuple[int, ChatMessage]:
        text = text.strip()
        if not text or _CONTROLS.search(text):
            raise invalid("text", msg("Write some text, without control characters."))
        # Noted first, so that a crash leaves no message which `forget` can't find.
        self._data.put(_chats_of(caller.player), {game: ""})
        now, allowance = self._now(), ALLOWANCE if paced else ALLOWANCE._replace(pause=0)
        message = ChatMessage(caller.player, now, text)
        outcome, number, at = self._chats.add(game, message, caller.receipt, allowance)
        if outcome == "reused":
            raise Refusal("idempotency_key_reused", "This key was used for another message.")
        if outcome == "full":
            raise Refusal(
                "chat_full", "A player can write {most} messages in one game.", most=allowance.most
            )
        if outcome == "early":
            refusal = Refusal("rate_limited", "You are writing too fast. Wait a few seconds.")
            raise refusal.with_facts(retry_after=ceil((at - now) / 1000))
        return number, ChatMessage(caller.player, at, text)

    def latest(
        self, game: str, limit: int, before: int | None
    ) -> tuple[dict[int, ChatMessage], int]:
        return self._chats.latest(game, limit, before)

    def revisions(self, game: str) -> Iterator[int | None]:
        return self._chats.revisions(game)

    def remove(self, game: str, message_id: str | int) -> bool:
        """Whether there was such a message."""
        return self._chats.remove(game, str(message_id))

    def mute(self, player: str, other: str) -> None:
        if other == player:
            raise Refusal("cannot_mute_yourself", "You can't mute yourself.")
        self._data.put(_mutes_of(player), {other: ""})

    def unmute(self, player: str, other: str) -> None:
        self._data.drop(_mutes_of(player), other)

    def muted_by(self, player: str | None) -> set[str]:
        return set(self._data.read(_mutes_of(player))) if player else set()

    def export(self, player: str) -> object:
        messages = [
            {"game": game, "id": str(number), "at": to_rfc3339(message.at), "text": message.text}
            for game in sorted(self._data.read(_chats_of(player)))
            for number, message in self._chats.written_by(game, player).items()
        ]
        return {"messages": messages, "muted": sorted(self.muted_by(player))}

    def forget(self, player: str) -> None:
        for game in self._data.read(_chats_of(player)):
            self._chats.forget(game, player)
        self._data.erase(_chats_of(player))
        self._data.erase(_mutes_of(player))
