"""A study's events hold no words. Its name and its notes' texts are kept outside the log."""

from typing import Literal

from domain.events import Event
from domain.table.variation import Variation

Visibility = Literal["private", "link"]


class StudyCreated(Event, name="study_created", version=1):
    game: str
    author: str


class StudyRenamed(Event, name="study_renamed", version=1):
    pass


class StudyVisibilitySet(Event, name="study_visibility_set", version=1):
    visibility: Visibility


class NoteAdded(Event, name="study_note_added", version=1):
    """A note is a variation, or a comment if it has no commands."""

    note: str
    variation: Variation


class NoteReworded(Event, name="study_note_reworded", version=1):
    note: str


class NoteRemoved(Event, name="study_note_removed", version=1):
    note: str


class StudyHidden(Event, name="study_hidden", version=1):
    hidden: bool  # It is false when a moderator shows the study again.


class StudyDeleted(Event, name="study_deleted", version=1):
    pass
