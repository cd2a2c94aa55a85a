"""The reports that wait, in one hash, and the moderators' log, which is a stream."""

import msgspec

from domain.log import Cause, Entry, numbered
from domain.moderation import Moderated, Subject
from service.eventstore.repository import Repository
from service.eventstore.streams import Streams
from service.runtime.clock import Now
from service.storage.hashes import Hashes

REPORTS, LOG = "reports", "moderation:log"


class Report(msgspec.Struct, frozen=True):
    by: str
    at: int
    subject: Subject
    reason: str


class ReportStore:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def put(self, key: str, report: Report) -> None:
        self._hashes.put(REPORTS, {key: msgspec.json.encode(report).decode()})

    def count(self) -> int:
        return self._hashes.size(REPORTS)

    def all(self) -> dict[str, Report]:
        """Oldest first."""
        stored = self._hashes.read(REPORTS).items()
        found = ((key, msgspec.json.decode(each, type=Report)) for key, each in stored)
        return dict(sorted(found, key=lambda each: (each[1].at, each[0])))

    def drop(self, *keys: str) -> None:
        self._hashes.drop(REPORTS, *keys)

    def close_all_on(self, subject: Subject) -> None:
        self.drop(*(key for key, each in self.all().items() if each.subject == subject))

    def made_by(self, player: str) -> list[Report]:
        return [each for each in self.all().values() if each.by == player]

    def forget(self, player: str) -> None:
        found = self.all().items()
        self.drop(*(key for key, each in found if player in (each.by, each.subject.player)))


class ModerationLog:
    def __init__(self, streams: Streams, now: Now) -> None:
        self._streams, self._now = streams, now
        self._length = Repository[int](streams, lambda _, entries: entries[-1].version)

    def add(self, by: str | None, event: Moderated) -> None:
        cause = Cause({"type": event.action}, by)
        self._length.execute(LOG, lambda length: numbered(cause, [event], length or 0, self._now()))

    def latest(self, limit: int, before: int | None) -> list[Entry]:
        """Newest first."""
        found = self._length.find(LOG)
        end = min(found.version, before - 1 if before else found.version) if found else 0
        start = max(0, end - limit)
        return self._streams.read(LOG, start, end - start)[::-1] if end else []
