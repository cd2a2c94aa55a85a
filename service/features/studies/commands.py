"""These commands make and change a study. Words are stored before the event that refers to them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from domain.events import Command
from domain.messages import invalid, msg
from domain.study.decider import AddNote, Change, Create, Delete, Reword
from domain.study.events import Visibility
from domain.study.state import Study
from domain.table.variation import Variation
from service.eventstore.follow_ups import Difference
from service.eventstore.handler import Handler
from service.eventstore.idempotency import Caller
from service.eventstore.projector import Projector
from service.features.coaching.lines import Lines
from service.features.studies import requests as r
from service.features.studies.queries import StudyQueries
from service.features.studies.store import NAME, Studies, StudyWords
from service.http.limits import DAY, Rate, RateLimiter
from service.storage.locks import Locks

STUDIES_A_DAY = Rate("studies", DAY, player=200, shared=True)


@dataclass
class StudyCommands(Handler[Study]):
    _repository: Studies
    _words: StudyWords
    _studies: StudyQueries
    _lines: Lines
    _projector: Projector
    _limiter: RateLimiter
    _locks: Locks

    def lock(self, stream: str, command: Command) -> AbstractContextManager[object]:
        """Hold the lock for a command that may overwrite words."""
        return self._locks.hold(stream) if isinstance(command, Change | Reword) else nullcontext()

    def create(self, caller: Caller, body: r.NewStudyRequest) -> str:
        study, check = caller.new_id(), self._lines.checker(body.game)
        self.prepare(study, caller, body.game, body, check, body.visibility)()
        return study

    def prepare(
        self,
        study: str,
        caller: Caller,
        game: str,
        contents: r.StudyContents,
        check: Callable[[Variation], Variation],
        visibility: Visibility = "private",
    ) -> Callable[[], None]:
        """Judge a new study, and return the call that stores it."""
        given = {str(n): each for n, each in enumerate(contents.comments + contents.variations)}
        notes = {key: check(each.variation) for key, each in given.items()}
        words = {NAME: contents.name} | {key: each.text for key, each in given.items()}
        command = Create(game, visibility, notes, owned=len(self._studies.ids_of(caller.id)))
        self.judge(study, command, caller)

        def store() -> None:
            with self._limiter.creating(Studies.stream(study), STUDIES_A_DAY, caller.id):
                self.handle(study, command, caller, keep=partial(self._words.create, study, words))

        return store

    def change(self, study: str, caller: Caller, body: r.StudyChangeRequest) -> None:
        keep = partial(self._words.update, study, NAME, body.name)
        self.handle(study, Change(bool(body.name), body.visibility), caller, keep=keep)

    def add_note(self, study: str, caller: Caller, variation: Variation, text: str) -> str:
        note, check = caller.new_id(), self._lines.checker(self._repository.load(study).game)
        keep = partial(self._words.update, study, note, text)
        self.handle(study, AddNote(note, check(variation)), caller, keep=keep)
        return note

    def reword(self, study: str, caller: Caller, note: str, body: r.NoteChangeRequest) -> None:
        found = self._repository.load(study).notes.get(note)
        if found and not found.commands and not body.text:
            raise invalid("text", msg("Write a comment first."))
        keep = partial(self._words.update, study, note, body.text)
        self.handle(study, Reword(note, body.seen_version), caller, keep=keep)

    def differences(self, study: str) -> Iterator[Difference]:
        """Compare a study's words and its place on its author's list with its stream."""
        state, stream = self._repository.find(study), Studies.stream(study)
        if state:
            yield from self._projector.outstanding(stream, state.version)
        words = self._words.of(study)
        if not state or state.deleted:
            if words:
                yield Difference(
                    stream, "is gone, but has words", partial(self._words.erase, study)
                )
        elif removed := [key for key in words if key in state.worded_at and key not in state.notes]:
            mend = partial(self._words.drop, study, removed)
            yield Difference(stream, "has the text of a removed note", mend)

    def left_by(self, player: str) -> Iterator[Difference]:
        for study in self._studies.ids_of(player):
            yield from self.outstanding(study, Delete(), Caller(player))
            yield from self.differences(study)
