"""Judge a study's commands. Its routes check the author, and that a variation is legal."""

from domain.decider import Context, Decider
from domain.events import Command, Event
from domain.messages import Refusal, msg, not_found, stale
from domain.study import events as e
from domain.study.state import Study, replay
from domain.table.variation import Variation

MOST_STUDIES = 100
MOST_NOTES = 100
MOST_CHANGES = 2000


class Create(Command, type="create", unlogged=("notes",)):
    game: str
    visibility: e.Visibility
    notes: dict[str, Variation]
    owned: int  # Its author has this many studies already.


class Change(Command, type="change"):
    renamed: bool
    visibility: e.Visibility | None


class AddNote(Command, type="add_note", unlogged=("variation",)):
    note: str
    variation: Variation


class Reword(Command, type="reword"):
    note: str
    seen_version: int | None


class RemoveNote(Command, type="remove_note"):
    note: str


class Hide(Command, type="hide"):
    hidden: bool


class Delete(Command, type="delete"):
    pass


def decide(study: Study | None, command: Command, context: Context[None]) -> list[Event]:
    if isinstance(command, Create) and context.by:
        return [] if study else _create(command, context.by)
    if not study or study.deleted:
        raise not_found()
    match command:
        case Change(renamed, visibility):
            if renamed or visibility == "link":  # Its author can always make it private.
                _require_room(study)
            events: list[Event] = [e.StudyRenamed()] if renamed else []
            if visibility and visibility != study.visibility:
                events.append(e.StudyVisibilitySet(visibility))
            return events
        case AddNote(note, variation):
            _require_room(study, len(study.notes) + 1)
            return [e.NoteAdded(note, variation)]
        case Reword(note, seen) if note in study.notes:
            _require_room(study)
            if seen is not None and seen < study.worded_at[note]:
                raise stale(study.version, msg("This note was changed from elsewhere meanwhile."))
            return [e.NoteReworded(note)]
        case RemoveNote(note) if note in study.notes:
            return [e.NoteRemoved(note)]
        case Hide(hidden):
            return [] if study.hidden == hidden else [e.StudyHidden(hidden)]
        case Delete():
            return [e.StudyDeleted()]
    raise not_found()


STUDY_DECIDER = Decider[Study, None](initial=None, decide=decide, evolve=replay)


def _create(new: Create, author: str) -> list[Event]:
    if new.owned >= MOST_STUDIES:
        raise Refusal("too_many_studies", "You have {most} studies. Delete one.", most=MOST_STUDIES)
    _require_few(len(new.notes))
    notes = (e.NoteAdded(*each) for each in new.notes.items())
    return [e.StudyCreated(new.game, author), e.StudyVisibilitySet(new.visibility), *notes]


def _require_room(study: Study, notes: int = 0) -> None:
    _require_few(notes)
    if study.version >= MOST_CHANGES:
        raise Refusal(
            "too_many_revisions", "This study has changed too often. Download it, and import that."
        )


def _require_few(notes: int) -> None:
    if notes > MOST_NOTES:
        raise Refusal(
            "too_many_notes", "A study has {most} comments and variations at most.", most=MOST_NOTES
        )
