"""The announcer posts a stream's news to its webhook, in order, and tries again if that fails."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from werkzeug.urls import iri_to_uri

from domain.events import Json
from domain.messages import Message
from domain.timestamps import to_rfc3339
from projections.language import localize
from service.eventstore.outbox import Outbox
from service.eventstore.queues import ANNOUNCEMENTS
from service.eventstore.streams import id_of
from service.features.announcements.store import Hook, Miss, Slot
from service.outbound import webhooks
from service.outbound.chat import CHATS, Line
from service.outbound.delivery import MOST_TRIES, Attempt, Delivery, DeliveryQueue
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.settings import Settings


class Said(NamedTuple):
    """This is a line for a chat channel, with the path of any page to which it leads."""

    words: Message
    path: str | None = None


class Announcement(NamedTuple):
    """An announcement is worded only when it is sent, and only in its webhook's format."""

    version: int
    kind: str
    at: int
    data: Callable[[], Json]
    lines: Callable[[], list[Said]]
    subject: Message  # It holds nothing that a user wrote.
    name: str = ""  # It is remembered as the hook's `told`.


@dataclass(frozen=True)
class Announcer:
    _queue: DeliveryQueue
    _outbox: Outbox
    _settings: Settings
    _signer: Signer
    _now: Now

    def save(self, slot: Slot, stream: str, version: int, url: str, **chosen: str) -> None:
        """Set a webhook. A new address starts after `version`, and the same is retried at once."""
        webhooks.require_allowed(url, "url", private=self._settings.private_webhooks)
        hook = slot.get()
        if not hook or hook.url != url:
            hook = Hook(url, secrets.token_hex(24), version)
        slot.put(replace(hook, tries=0, retry_at=None, **chosen))
        self._queue.forget_busy(url)
        self.wake([stream])

    def wake(self, streams: Sequence[str]) -> None:
        self._outbox.add(ANNOUNCEMENTS, streams, self._now())

    def post(
        self, slot: Slot, hook: Hook, stream: str, news: Sequence[Announcement], read_to: int
    ) -> int | None:
        """Post the next few of the news up to a version. Return when to go on, if any is left."""
        word, send = partial(self._messages, hook, stream), partial(self._send, hook)
        sender = _Sender(slot, hook, news, read_to, word, send)
        busy_until = self._queue.drain(sender, hook.url).busy_until
        if not sender.store():
            return self._now()
        if sender.hook.cursor >= read_to:
            return None
        return max(sender.hook.retry_at or self._now(), busy_until)

    def _send(self, hook: Hook, message: Json) -> None:
        private = self._settings.private_webhooks
        if hook.format in CHATS:
            webhooks.post(hook.url, msgspec.json.encode(message), webhooks.JSON, private=private)
        else:
            webhooks.post_signed(hook.url, message, hook.secret, self._now(), private=private)

    def _messages(self, hook: Hook, stream: str, news: Announcement) -> list[Json]:
        if not (chat := CHATS.get(hook.format)):
            message = {
                "id": self._signer.sign("announcement", id_of(stream), str(news.version)),
                "kind": news.kind,
                "at": to_rfc3339(news.at),
                "version": news.version,
            }
            return [message | news.data()]
        site = iri_to_uri(self._settings.public_url or hook.origin).rstrip("/")
        lines = [
            Line(localize(words, hook.language), path and site + path)
            for words, path in news.lines()
        ]
        return chat(localize(news.subject, hook.language), lines)


class _Sender:
    """This walks along the news, message by message. A failure holds back all that follows it."""

    def __init__(
        self,
        slot: Slot,
        hook: Hook,
        news: Sequence[Announcement],
        read_to: int,
        word: Callable[[Announcement], list[Json]],
        post: Callable[[Json], None],
    ) -> None:
        self.hook, self._stored, self._slot = hook, hook, slot
        self._news, self._read_to = {each.version: each for each in news}, read_to
        self._messages, self._post = cache(lambda version: word(self._news[version])), post
        self._replaced = False

    def take(self, now: int) -> Delivery | None:
        if self._replaced or (self.hook.retry_at or 0) > now:
            return None
        if not (
            news := next((n for n in self._news.values() if n.version > self.hook.cursor), None)
        ):
            self.hook = replace(self.hook, cursor=max(self.hook.cursor, self._read_to))
            return None
        # What queued up behind an abandoned announcement gets one try each, not hours of them.
        last = self.hook.last_failure
        if last and last.given_up and news.at > last.at:
            self.hook = replace(self.hook, tries=0)
        return Delivery(news.kind, news.version, min(self.hook.tries + 1, MOST_TRIES))

    def send(self, delivery: Delivery) -> bool:
        messages, part = self._messages(delivery.sequence), self.hook.part
        if part and (part >= len(messages) or _digest(messages[:part]) != self.hook.posted):
            self.hook = replace(self.hook, part=0)
        self._post(messages[self.hook.part])
        return True

    def settle(self, delivery: Delivery, attempt: Attempt | None) -> None:
        assert attempt
        (at, failure, retry_at), version = attempt, delivery.sequence
        hook, tries = replace(self.hook, retry_at=retry_at), self.hook.tries + 1
        if failure:
            miss = Miss(delivery.topic, at, failure.code, failure.status, tries, not retry_at)
            # An outright refusal may be of this announcement alone, so the next keeps its tries.
            refused = not retry_at and tries < MOST_TRIES
            hook = replace(hook, tries=0 if refused else tries, last_failure=miss)
        else:
            posted = self._messages(version)[: hook.part + 1]
            hook = replace(hook, tries=0, delivered_at=at, part=len(posted), posted=_digest(posted))
        over = not retry_at if failure else hook.part >= len(self._messages(version))
        told = self._news[version].name
        self.hook = replace(hook, cursor=version, part=0, told=told) if over else hook
        self._replaced = not self.store()

    def store(self) -> bool:
        """Store the hook. Return False if its owner has changed it meanwhile."""
        if kept := self._slot.swap(self._stored, self.hook):
            self._stored = self.hook
        return kept


def _digest(messages: list[Json]) -> str:
    return sha256(msgspec.json.encode(messages)).hexdigest()[:16]
