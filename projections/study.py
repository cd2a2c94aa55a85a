from domain.study.state import Study
from projections.views import Document, Projected, View


class StudyFacts(View, frozen=True):
    """These are all that a list needs. A study's notes are read from its stream."""

    game: str
    author: str
    created_at: int
    deleted: bool


FACTS = Document(
    "study", StudyFacts, lambda s: StudyFacts(s.game, s.author, s.created_at, s.deleted)
)


def studies_of(player: str) -> str:
    return f"player:{player}:studies"


def project(study: Study) -> Projected:
    lists = {} if study.deleted else {studies_of(study.author): study.created_at}
    return Projected(study.version, {FACTS.name: FACTS.make(study)}, lists)
