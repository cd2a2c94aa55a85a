"""Hold the state of a study, and apply events to it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.log import Entry
from domain.study import events as e
from domain.table.variation import Variation


class Study(Struct, frozen=True):
    game: str
    author: str
    created_at: int
    version: int = 1
    visibility: e.Visibility = "private"
    notes: dict[str, Variation] = {}
    worded_at: dict[str, int] = {}  # Each note, even a removed one, got its text at this version.
    hidden: bool = False  # A moderator has hidden it.
    deleted: bool = False

    def is_seen_by(self, player: str | None, moderator: bool = False) -> bool:
        """Say who may read it. Anybody but its author must be able to see its game too."""
        shown = moderator if self.hidden else self.visibility == "link"
        return not self.deleted and (shown or player == self.author)


def replay(study: Study | None, entries: Iterable[Entry]) -> Study:
    for entry in entries:
        if isinstance(new := entry.event, e.StudyCreated):
            study = Study(new.game, new.author, entry.at)
        assert study
        study = replace(_evolve(study, entry), version=entry.version)
    assert study
    return study


def _evolve(study: Study, entry: Entry) -> Study:
    match entry.event:
        case e.StudyVisibilitySet(visibility):
            return replace(study, visibility=visibility)
        case e.NoteAdded(note, variation):
            worded_at = study.worded_at | {note: entry.version}
            return replace(study, notes=study.notes | {note: variation}, worded_at=worded_at)
        case e.NoteReworded(note):
            return replace(study, worded_at=study.worded_at | {note: entry.version})
        case e.NoteRemoved(note):
            return replace(study, notes={k: v for k, v in study.notes.items() if k != note})
        case e.StudyHidden(hidden):
            return replace(study, hidden=hidden)
        case e.StudyDeleted():
            return replace(study, notes={}, deleted=True)
    return study
