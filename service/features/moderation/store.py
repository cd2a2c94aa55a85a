"""The reports that wait are one hash, and the moderators' log is one stream."""

from collections.abc import Sequence

import msgspec

from domain.log import Entry
from domain.moderation import MODERATION, Log, Subject
from service.eventstore.queues import FOLLOW_UPS
from service.eventstore.repository import Repository
from service.eventstore.streams import Streams
from service.storage.hashes import Hashes, JsonHash

LOG = "log"  # This is the stream's id.


class Report(msgspec.Struct, frozen=True):
    by: str
    at: int
    subject: Subject
    reason: str


class ReportStore(JsonHash[Report]):
    def __init__(self, hashes: Hashes) -> None:
        super().__init__(hashes, "reports", Report)

    def close_all_on(self, subject: Subject) -> None:
        self.drop(*(key for key, each in self.all().items() if each.subject == subject))

    def made_by(self, player: str) -> list[Report]:
        theirs = (each for each in self.all().values() if each.by == player)
        return sorted(theirs, key=lambda each: each.at)

    def forget(self, player: str) -> None:
        found = self.all().items()
        self.drop(*(key for key, each in found if player in (each.by, each.subject.player)))


class ModerationLog(Repository[Log]):
    kind, decider = "moderation", MODERATION

    def __init__(self, streams: Streams, hashes: Hashes) -> None:
        super().__init__(streams)
        self._hashes = hashes

    def work(self, state: Log, entries: Sequence[Entry]) -> dict[str, int]:
        return {FOLLOW_UPS: entries[-1].at}

    def read(self) -> Log:
        return self.find(LOG) or Log()

    def waiting(self) -> list[Entry]:
        """Return the lines that have yet to be carried out."""
        [done] = self._hashes.get(self.stream(LOG), "carried_out")
        return self.entries(LOG, int(done)) if done else []

    def begin_counting(self) -> None:
        """Mark the lines of earlier releases as done, since those were logged afterwards."""
        self._hashes.claim(self.stream(LOG), ["carried_out"], str(self.read().length))

    def note_carried_out(self, version: int) -> None:
        """Move the mark. A slow job sets it back, so the later lines are carried out again."""
        self._hashes.put(self.stream(LOG), {"carried_out": str(version)})
