from functools import partial
from typing import Annotated

from domain.messages import invalid, msg
from domain.schemas import Length
from domain.study.decider import MOST_NOTES
from domain.study.events import Visibility
from domain.table.variation import Variation
from projections.views import about
from service.features.accounts import names
from service.features.coaching.lines_api import LineCommands, VariationRequest
from service.http.requests import Name, Request, Version

LONGEST_NAME, LONGEST_TEXT = 80, 1000

StudyName = Annotated[Name, partial(names.tidy, longest=LONGEST_NAME)]
Text = Annotated[str, Length(0, LONGEST_TEXT), partial(names.tidy_lines, field="text")]
Sharing = Annotated[Visibility, about("With `link`, anybody who can see the game may read it.")]


class NewCommentRequest(Request):
    version: Annotated[Version, about("The moment of the game that it is about.")]
    text: Text

    def __post_init__(self) -> None:
        if not self.text:
            raise invalid("text", msg("Write a comment first."))

    @property
    def variation(self) -> Variation:
        return Variation(self.version)


class NewVariationRequest(VariationRequest):
    commands: Annotated[LineCommands, Length(1)]
    text: Text = ""


class StudyContents(Request):
    """This is what a record holds of a study."""

    name: StudyName
    comments: Annotated[tuple[NewCommentRequest, ...], Length(0, MOST_NOTES)] = ()
    variations: Annotated[tuple[NewVariationRequest, ...], Length(0, MOST_NOTES)] = ()


class NewStudyRequest(StudyContents):
    game: str
    visibility: Sharing = "private"


class StudyChangeRequest(Request):
    name: StudyName | None = None
    visibility: Sharing | None = None


class NoteChangeRequest(Request):
    text: Text
    seen_version: Annotated[Version | None, about("Refuse if the note has changed since.")] = None
