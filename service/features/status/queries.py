"""This query finds what `velodrome status` and the moderators' page show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from domain.messages import msg, sentences
from domain.spans import DAY, SECOND
from domain.timestamps import to_rfc3339
from projections.language import localize
from projections.views import Timestamp, View, about
from service.eventstore import queues
from service.eventstore.outbox import Outbox
from service.eventstore.streams import Streams
from service.features.backup.packages import Packages
from service.features.clocks.queries import LONGEST_SILENCE
from service.features.clocks.store import Heartbeat
from service.runtime.clock import Now
from service.settings import CannotStart
from service.storage.connection import STORAGE_ERRORS
from service.storage.database import Database
from service.storage.health import Health
from service.storage.host import NEARLY_FULL, HostNotes, Notes, free_bytes

LONGEST_SILENCE_SECONDS = 10
LONGEST_LAG_SECONDS = 60
BACKUP_GRACE_SECONDS = 3600  # This allows for a backup that is being written.
FULLEST = 0.9


class MemoryView(View, frozen=True):
    used: int
    most: Annotated[int, about("0 for no limit.")]


class QueueView(View, frozen=True):
    name: str
    workers: int
    queued: int
    due: int
    lag_seconds: float


class DeadLetterView(View, frozen=True):
    queue: str
    stream: str
    error: str


class StatusView(View, frozen=True, kw_only=True):
    troubles: Annotated[list[str], about("Empty if all is well.")]
    format: int
    streams: int
    memory: Annotated[list[MemoryView], about("In bytes, for each node.")]
    durability: str
    disk_free: Annotated[int | None, about("In bytes, where `serve` runs Redis.")]
    last_backup: Annotated[Timestamp | None, about("The latest backup that `serve` made.")]
    heartbeat_seconds: Annotated[float | None, about("Seconds since a web server was last up.")]
    queues: list[QueueView]
    dead_letters: list[DeadLetterView]


@dataclass(frozen=True)
class StatusQueries:
    _database: Database
    _heartbeat: Heartbeat
    _streams: Streams
    _packages: Packages
    _outbox: Outbox
    _notes: HostNotes
    _now: Now

    def status(self, health: Health, language: str) -> StatusView:
        now, notes, (risks, doubts) = self._now(), self._notes.read(), health.durability()
        beat = self._heartbeat.last()
        troubles: list[object] = [*risks, *health.denials(), *self._unwritable()]
        try:
            work = self._work(health, now)
        except (*STORAGE_ERRORS, CannotStart) as error:
            work = []
            troubles.append(msg("Can't read the queues. Check --queue-url. {error}", error=error))
        synced = sentences(*doubts) if doubts else msg("every write is synced to disk")
        found = StatusView(
            troubles=[],
            format=int(self._database.stamp().get("format", 0)),
            streams=self._streams.count(),
            memory=[MemoryView(*each) for each in health.memory()],
            durability=localize(msg("in doubt") if risks else synced, language),
            disk_free=free_bytes(notes.folder),
            last_backup=to_rfc3339(notes.backup_at or None),
            heartbeat_seconds=max(0, now - beat) / SECOND if beat else None,
            queues=work,
            dead_letters=[DeadLetterView(*each) for each in self._outbox.dead_letters()],
        )
        troubles += [*_of_the_data(found, notes, now), *_of_the_work(found)]
        troubles += _of_the_time(notes, beat or now, self._now())
        troubles += self._packages.missing()
        found.troubles.extend(localize(each, language) for each in troubles)
        return found

    def _unwritable(self) -> Iterator[object]:
        try:
            self._database.check_writable()
        except STORAGE_ERRORS as error:
            yield msg("Redis takes no writes: {error}", error=error)

    def _work(self, health: Health, now: int) -> list[QueueView]:
        backlog, queued = self._outbox.backlog(queues.ALL, now), health.queued(queues.ALL)
        return [
            QueueView(name, health.workers(name), queued[name], due, (now - (at or now)) / SECOND)
            for name, (due, at) in backlog.items()
        ]


def _of_the_data(status: StatusView, notes: Notes, now: int) -> Iterator[object]:
    if notes.truncated_at:
        yield msg(
            "At {time} Redis found its append-only file truncated, and loaded what was left. "
            "The last moves may be lost. When you have looked into it, "
            "run `velodrome status --acknowledge`.",
            time=to_rfc3339(notes.truncated_at),
        )
    if any(node.most and node.used > FULLEST * node.most for node in status.memory):
        yield msg("Redis is nearly out of memory. Raise its maxmemory.")
    if status.disk_free is not None and status.disk_free < NEARLY_FULL:
        yield msg("The disk that holds the data is full, or nearly so. Make room.")
    if notes.backup_every and notes.backup_error:
        yield msg("The last backup failed: {error}", error=notes.backup_error)
    waited = (now - max(notes.backup_at, notes.backups_since)) / SECOND
    if notes.backup_every and waited > notes.backup_every + BACKUP_GRACE_SECONDS:
        yield msg("A backup is overdue.")


def _of_the_time(notes: Notes, beat: int, now: int) -> Iterator[object]:
    if notes.jumped_at and now - notes.jumped_at < DAY:
        yield msg(
            "At {time} the server’s date jumped by {seconds} s. No game’s clock was charged for "
            "it. Check the date, then run `velodrome status --acknowledge`.",
            time=to_rfc3339(notes.jumped_at),
            seconds=_signed_seconds(notes.jumped_by),
        )
    if notes.skewed_at and now - notes.skewed_at < DAY:
        yield msg(
            "At {time} the clock of {machine} was off from Redis’s by {seconds} s. Games go by "
            "Redis’s. Set the clocks right, then run `velodrome status --acknowledge`.",
            time=to_rfc3339(notes.skewed_at),
            machine=notes.skewed_machine,
            seconds=_signed_seconds(notes.skewed_by),
        )
    if beat - now > LONGEST_SILENCE:
        ahead = round((beat - now) / SECOND)
        yield msg("A web server’s clock is {seconds} s ahead of this one.", seconds=ahead)


def _signed_seconds(milliseconds: int) -> str:
    return f"{milliseconds / SECOND:+,.0f}"


def _of_the_work(status: StatusView) -> Iterator[object]:
    if status.heartbeat_seconds is None or status.heartbeat_seconds > LONGEST_SILENCE_SECONDS:
        yield msg("No web server is running.")
    for queue in status.queues:
        if (lag := queue.lag_seconds) > LONGEST_LAG_SECONDS:
            yield msg("The {name} lane is {seconds} s behind.", name=queue.name, seconds=round(lag))
    if unserved := [queue.name for queue in status.queues if not queue.workers]:
        yield msg("No worker is running for: {names}.", names=", ".join(unserved))
    if status.dead_letters:
        yield msg("Jobs are set aside. Mend the cause, then run `velodrome status --retry`.")
