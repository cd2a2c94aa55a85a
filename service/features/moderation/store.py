"""The reports that wait, in one hash, and the moderators' log, which is a stream."""

from collections.abc import Sequence
from typing import NamedTuple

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


class _SoFar(NamedTuple):
    length: int
    hidden: dict[Subject, Entry]  # Each hidden thing has the line that hid it, the oldest first.


def _fold(so_far: _SoFar | None, entries: Sequence[Entry]) -> _SoFar:
    hidden = dict(so_far.hidden) if so_far else {}
    for entry in entries:
        event = entry.event
        assert isinstance(event, Moderated)
        if event.action in ("hide", "unhide", "remove"):
            hidden.pop(event.subject, None)
        if event.action == "hide":
            hidden[event.subject] = entry
    return _SoFar(entries[-1].version, hidden)


class ModerationLog:
    def __init__(self, streams: Streams, now: Now) -> None:
        self._streams, self._now = streams, now
        self._log = Repository(streams, _fold)

    def add(self, by: str | None, event: Moderated) -> None:
        cause = Cause({"type": event.action}, by)
        self._log.execute(
            LOG, lambda log: numbered(cause, [event], log.length if log else 0, self._now())
        )

    def hidings(self, before: int | None) -> list[Entry]:
        """Return the lines that hid what is still hidden, newest first."""
        found = self._log.find(LOG)
        lines = reversed(found.state.hidden.values()) if found else ()
        return [each for each in lines if not before or each.version < before]

    def latest(self, limit: int, before: int | None) -> list[Entry]:
        """Newest first."""
        found = self._log.find(LOG)
        end = min(found.version, before - 1 if before else found.version) if found else 0
        start = max(0, end - limit)
        return self._streams.read(LOG, start, end - start)[::-1] if end else []
