"""A tournament's events are announced to its webhook, in order."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from domain.events import Json, plain
from domain.log import Entry
from domain.timestamps import to_rfc3339
from domain.tournament import events as e
from domain.tournament.standings import standings
from domain.tournament.state import Tournament
from projections.tournament import entrants
from service.eventstore.outbox import Done, Outbox
from service.eventstore.queues import ANNOUNCEMENTS
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Hook, Hooks, Miss, Tournaments
from service.outbound.delivery import MOST_TRIES, Attempt, Delivery, DeliveryQueue
from service.outbound.webhooks import post_signed, require_allowed
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.settings import Settings

_Post = Callable[[Entry], None]
EVENTS_PER_JOB = 500
_ANNOUNCED = (
    e.StartDelayed | e.RoundPublished | e.RoundWithdrawn | e.ResultReported | e.TournamentFinished
)


@dataclass(frozen=True)
class Announcements:
    tournaments: Tournaments
    queries: TournamentQueries
    queue: DeliveryQueue
    hooks: Hooks
    outbox: Outbox
    settings: Settings
    signer: Signer
    now: Now

    def save(self, tournament: str, url: str, secret: str | None) -> None:
        """Set the webhook. A new address starts from now, and the same one is retried at once."""
        require_allowed(url, "url", private=self.settings.private_webhooks)
        hook = self.hooks.get(tournament)
        if not hook or hook.url != url:
            hook = Hook(url, secrets.token_hex(24), self.tournaments.load(tournament).version)
        hook = replace(hook, secret=secret or hook.secret, tries=0, retry_at=None)
        self.hooks.put(tournament, hook)
        self.queue.forget_busy(url)
        self.outbox.add(ANNOUNCEMENTS, [Tournaments.stream(tournament)], self.now())

    def announce(self, tournament: str) -> Done:
        """Post the next few announcements, in order."""
        t, hook = self.tournaments.load(tournament), self.hooks.get(tournament)
        if not hook:
            return Done(t.version)

        def post(entry: Entry) -> None:
            message = {
                "id": self.signer.sign("announcement", tournament, str(entry.version)),
                "kind": entry.event.stored_name,
                "at": to_rfc3339(entry.at),
                "version": entry.version,
                "tournament": {"id": tournament, "name": t.terms.name},
                **self._details(tournament, t, entry),
            }
            private = self.settings.private_webhooks
            post_signed(hook.url, message, hook.secret, self.now(), private=private)

        ahead = self.tournaments.entries(tournament, hook.cursor, EVENTS_PER_JOB)
        entries = [entry for entry in ahead if entry.version <= t.version]
        sender = _Sender(partial(self.hooks.swap, tournament), hook, entries, post)
        busy_until = self.queue.drain(sender, hook.url).busy_until
        if not sender.store():
            return Done(t.version, self.now())
        if sender.hook.cursor >= t.version:
            return Done(t.version)
        return Done(t.version, max(sender.hook.retry_at or self.now(), busy_until))

    def _details(self, tournament: str, t: Tournament, entry: Entry) -> Json:
        rows = entrants(t)
        known = self.queries.names(tournament, (row.holder for row in rows), "en")
        names = {row.id: known.known(row.holder) for row in rows}
        if not isinstance(entry.event, e.ResultReported):
            # The state is read as it was then, since a round or a result may have changed.
            t = self.tournaments.at(tournament, entry.version)

        def table(round_: int, number: int, places: tuple[int, ...] | None = None) -> Json:
            heat = t.heat(round_, number)
            return {
                "number": number,
                "game": heat.game,
                "entrants": [{"id": each, "name": names[each]} for each in heat.entrants],
                "places": places and dict(zip(heat.entrants, places, strict=True)),
            }

        match entry.event:
            case e.RoundPublished(number):
                round_ = t.round(number)
                return {
                    "round": number,
                    "stage": round_.stage,
                    "tables": [table(number, n + 1) for n in range(len(round_.heats))],
                    "byes": [{"id": each, "name": names[each]} for each in round_.byes],
                }
            case e.StartDelayed():
                return {}
            case e.RoundWithdrawn(number):
                return {"round": number}
            case e.ResultReported(number, at_table, places, ruled):
                return {"round": number, "table": table(number, at_table, places), "ruled": ruled}
        return {"standings": [plain(row) | {"name": names[row.entrant]} for row in standings(t)]}


class _Sender:
    """This walks along a tournament's events. A failed announcement holds back those after it."""

    def __init__(
        self, swap: Callable[[Hook, Hook], bool], hook: Hook, entries: list[Entry], post: _Post
    ) -> None:
        self.hook, self._stored, self._swap, self._post = hook, hook, swap, post
        self._entries = {entry.version: entry for entry in entries}

    def take(self, now: int) -> Delivery | None:
        if (self.hook.retry_at or 0) > now:
            return None
        while entry := self._entries.get(self.hook.cursor + 1):
            if not isinstance(entry.event, _ANNOUNCED):
                self.hook = replace(self.hook, cursor=entry.version)
                continue
            # What queued up behind an abandoned announcement gets one try each, not hours of them.
            last = self.hook.last_failure
            if last and last.given_up and entry.at > last.at:
                self.hook = replace(self.hook, tries=0)
            tries = min(self.hook.tries + 1, MOST_TRIES)
            return Delivery(entry.event.stored_name, entry.version, tries)
        return None

    def send(self, delivery: Delivery) -> bool:
        self._post(self._entries[delivery.sequence])
        return True

    def settle(self, delivery: Delivery, attempt: Attempt | None) -> None:
        assert attempt
        at, failure, retry_at = attempt
        hook, tries = replace(self.hook, retry_at=retry_at), self.hook.tries + 1
        if failure:
            miss = Miss(delivery.topic, at, failure.code, failure.status, tries, not retry_at)
            # An outright refusal may be of this announcement alone, so the next keeps its tries.
            refused = not retry_at and tries < MOST_TRIES
            hook = replace(hook, tries=0 if refused else tries, last_failure=miss)
        else:
            hook = replace(hook, tries=0, delivered_at=at)
        self.hook = hook if retry_at else replace(hook, cursor=delivery.sequence)
        if not self.store():
            self._entries = {}

    def store(self) -> bool:
        """Store the hook. Return False if an admin has changed it meanwhile."""
        if kept := self._swap(self._stored, self.hook):
            self._stored = self.hook
        return kept
