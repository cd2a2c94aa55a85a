"""A study has a stream, and a hash of the same name with its name and its notes' texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.log import Entry
from domain.study.decider import STUDY_DECIDER
from domain.study.state import Study, replay
from projections.study import project
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projection
from service.eventstore.queues import FOLLOW_UPS, VIEWS
from service.eventstore.repository import Repository
from service.runtime.clock import Now
from service.storage.hashes import Hashes

NAME = "name"  # Every other field is a note's id.
_PATIENCE = 60_000  # A worker erases words that have no stream after this many milliseconds.


class Studies(Repository[Study]):
    kind, decider, projection = "study", STUDY_DECIDER, Projection(replay, project)

    def work(self, state: Study, entries: Sequence[Entry]) -> dict[str, int]:
        return dict.fromkeys([VIEWS, FOLLOW_UPS], entries[-1].at)


@dataclass
class StudyWords:
    _hashes: Hashes
    _outbox: Outbox
    _now: Now

    def of(self, study: str) -> dict[str, str]:
        return self._hashes.read(Studies.stream(study))

    def names(self, studies: Sequence[str]) -> list[str | None]:
        return self._hashes.gather([*map(Studies.stream, studies)], NAME)

    def create(self, study: str, words: Mapping[str, str]) -> None:
        self._outbox.put(FOLLOW_UPS, Studies.stream(study), words, self._now() + _PATIENCE, {})

    def update(self, study: str, field: str, text: str | None) -> None:
        if text is not None:
            self._hashes.update(Studies.stream(study), {field: text})

    def drop(self, study: str, notes: Sequence[str]) -> None:
        self._hashes.drop(Studies.stream(study), *notes)

    def erase(self, study: str) -> None:
        self._hashes.erase(Studies.stream(study))
