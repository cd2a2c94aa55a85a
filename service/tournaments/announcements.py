"""A tournament's webhook: where it leads, and how far along the stream it has been told."""

import secrets

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.events import Json, plain
from domain.log import Entry
from domain.messages import invalid
from domain.timestamps import to_rfc3339
from domain.tournament import events as e
from domain.tournament.standings import standings
from domain.tournament.state import Tournament, replay
from projections.tournament import entrants
from service.lanes import ANNOUNCEMENTS
from service.notices.attempt import Failure
from service.notices.destinations import check_url
from service.notices.retries import RETRY_SECONDS, next_try
from service.notices.webhooks import post_signed
from service.storage.marks import Done
from service.stream_names import tournament_stream
from service.wiring import Velodrome

POSTS_PER_JOB = 5  # the worker has other receivers to serve
EVENTS_PER_JOB = 500
_ANNOUNCED = (e.RoundPublished, e.RoundWithdrawn, e.ResultReported, e.TournamentFinished)


class Miss(Struct, frozen=True):
    kind: str
    at: int
    error: str
    status: int | None
    tries: int
    given_up: bool


class Hook(Struct, frozen=True):
    url: str
    secret: str
    cursor: int  # the last version dealt with
    tries: int = 0  # that have failed since the last delivery
    retry_at: int | None = None
    delivered_at: int | None = None
    last_failure: Miss | None = None


class Announcer:
    def __init__(self, velodrome: Velodrome, tournament: str) -> None:
        self._velodrome, self._tournament = velodrome, tournament
        self._data, self._record = velodrome.store.data, f"webhook:{tournament}"
        self._stream, self._private = (
            tournament_stream(tournament),
            velodrome.settings.private_webhooks,
        )

    def hook(self) -> Hook | None:
        [stored] = self._data.get(self._record, "hook")
        return msgspec.json.decode(stored, type=Hook) if stored else None

    def save(self, url: str, secret: str | None) -> None:
        """A new address starts from now. The same one keeps its place, and is tried at once."""
        try:
            check_url(url, private=self._private)
        except Failure as failure:
            raise invalid("url", failure.reason) from None
        hook = self.hook()
        if not hook or hook.url != url:
            version = self._velodrome.desk.load(self._tournament).version
            hook = Hook(url, secrets.token_hex(24), version)
        hook = replace(hook, secret=secret or hook.secret, tries=0, retry_at=None)
        self._data.put(self._record, {"hook": _encoded(hook)})
        self._velodrome.store.marks.mark(ANNOUNCEMENTS, [self._stream], self._velodrome.now())

    def remove(self) -> None:
        self._data.erase(self._record)

    def announce(self) -> Done:
        """Post the next few announcements, in order."""
        velodrome = self._velodrome
        t, posts = velodrome.desk.load(self._tournament), 0
        [stored] = self._data.get(self._record, "hook")
        if not stored:
            return Done(t.version)
        hook = msgspec.json.decode(stored, type=Hook)
        for entry in velodrome.store.streams.read(self._stream, hook.cursor, EVENTS_PER_JOB):
            waiting = hook.retry_at and hook.retry_at > velodrome.now()
            if waiting or posts == POSTS_PER_JOB or entry.version > t.version:
                break
            if not isinstance(entry.event, _ANNOUNCED):
                hook = replace(hook, cursor=entry.version)
                continue
            hook, posts = self._post(hook, t, entry), posts + 1
            before, stored = stored, _encoded(hook)
            if not self._data.swap(self._record, "hook", before, stored):
                return Done(t.version, velodrome.now())  # an admin has changed it meanwhile
        kept = self._data.swap(self._record, "hook", stored, _encoded(hook))
        if kept and hook.cursor >= t.version:
            return Done(t.version)
        return Done(t.version, hook.retry_at if kept and hook.retry_at else velodrome.now())

    def _post(self, hook: Hook, t: Tournament, entry: Entry) -> Hook:
        now = self._velodrome.now
        try:
            post_signed(
                hook.url, self._message(t, entry), hook.secret, now(), private=self._private
            )
        except Failure as failure:
            return _after_failure(hook, entry, failure, now())
        return replace(hook, cursor=entry.version, tries=0, retry_at=None, delivered_at=now())

    def _message(self, t: Tournament, entry: Entry) -> Json:
        return {
            "id": self._velodrome.seal("announcement", self._tournament, str(entry.version)),
            "kind": entry.event.stored_name,
            "at": to_rfc3339(entry.at),
            "version": entry.version,
            "tournament": {"id": self._tournament, "name": t.terms.name},
            **self._details(t, entry),
        }

    def _details(self, t: Tournament, entry: Entry) -> Json:
        names = self._velodrome.desk.names(self._tournament, entrants(t))
        if not isinstance(entry.event, e.ResultReported):
            # As it was then: a round may since have been withdrawn, or a result corrected.
            t = replay(None, self._velodrome.store.streams.read(self._stream, 0, entry.version))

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
            case e.RoundWithdrawn(number):
                return {"round": number}
            case e.ResultReported(number, at_table, places, ruled):
                return {"round": number, "table": table(number, at_table, places), "ruled": ruled}
        rows = (plain(row._asdict()) for row in standings(t))
        return {"standings": [row | {"name": names[row["entrant"]]} for row in rows]}


def _after_failure(hook: Hook, entry: Entry, failure: Failure, now: int) -> Hook:
    """What queued up behind an abandoned announcement gets one try each, not hours of them."""
    last = hook.last_failure
    fresh = last and last.given_up and entry.at > last.at
    tries = 1 if fresh else hook.tries + 1
    retry_at = next_try(failure, tries, now)
    miss = Miss(entry.event.stored_name, now, failure.code, failure.status, tries, not retry_at)
    hook = replace(hook, tries=tries, retry_at=retry_at, last_failure=miss)
    if retry_at:
        return hook
    # An outright refusal may be of this announcement alone, so the next keeps all its tries.
    return replace(hook, cursor=entry.version, tries=tries if tries > len(RETRY_SECONDS) else 0)


def _encoded(hook: Hook) -> str:
    return msgspec.json.encode(hook).decode()
