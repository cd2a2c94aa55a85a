import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from domain.messages import Refusal, invalid, msg
from service.eventstore.follow_ups import Difference
from service.eventstore.idempotency import Caller, key_reused
from service.features.chat.store import ChatMessage, ChatStore, chat_of
from service.http.limits import MINUTE, Rate, RateLimiter
from service.runtime.clock import Now

LONGEST_MESSAGE = 500
MOST_MESSAGES = 1000  # This limit and the pace apply to one player in one game.
PACE = Rate("chat", 3, player=10), Rate("chat-by-the-minute", MINUTE, player=30)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


@dataclass
class ChatCommands:
    _store: ChatStore
    _limiter: RateLimiter
    _now: Now

    def post(self, game: str, caller: Caller, text: str) -> tuple[int, ChatMessage]:
        """Store a message. As with anything that is created, a repeat finds it by its id."""
        message, id = ChatMessage(caller.id, self._now(), text.strip()), caller.new_id()
        if not message.text or _CONTROLS.search(message.text):
            raise invalid("text", msg("Write some text, without control characters."))
        if self._limiter.enabled and not self._store.number_of(game, caller.id, id):
            for rate in PACE:
                if wait := self._limiter.spend(rate, message.at, f"{caller.id} {game}"):
                    early = Refusal("rate_limited", "You are writing too fast. Wait a few seconds.")
                    raise early.with_facts(retry_after=wait)
        if not (number := self._store.add(game, id, message, MOST_MESSAGES)):
            raise Refusal(
                "chat_full", "A player can write {most} messages in one game.", most=MOST_MESSAGES
            )
        stored = self._store.message(game, number) or message  # A moderator may have removed it.
        if stored.text != message.text:
            raise key_reused()
        return number, stored

    def left_by(self, player: str) -> Iterator[Difference]:
        for game in self._store.games_of(player):
            mend = partial(self._store.forget, game, player)
            yield Difference(chat_of(game), "has an erased player's messages", mend)
