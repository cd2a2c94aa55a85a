from collections.abc import Sequence
from functools import cache
from typing import Annotated

from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.lesson import Lesson
from domain.messages import msg, not_found
from domain.play.judging import choices
from domain.play.position import position_of
from domain.table import practice
from domain.table.state import Table
from projections import history
from projections.names import seat_names
from projections.overview import overview_of
from projections.views import View, about, described_by
from service.features.games.views import GamePosition, Plan
from service.http.viewer import Viewer


class LessonSummaryView(View, frozen=True):
    game: str
    id: str
    title: str


class LessonsView(View, frozen=True):
    lessons: list[LessonSummaryView]


class LessonView(LessonSummaryView, frozen=True):
    teaching: str
    task: str
    goal: Annotated[str | None, about("A place on the board that the task speaks of.")]
    terrain: Json
    position: Annotated[GamePosition, about("The learner has seat 0.")]
    choices: list[Annotated[Json, described_by("Choice")]]


class AttemptView(View, frozen=True):
    solved: bool
    verdict: Annotated[str, about("What was right, or why it failed.")]
    position: GamePosition
    text: Annotated[list[str], about("What happened.")]
    plan: Plan
    before_dice: Annotated[GamePosition, about("The position just before the first roll.")]


@cache  # Only lessons that exist are cached, since the others raise.
def find_lesson(game: str, name: str) -> tuple[Lesson, Table]:
    for lesson in GAMES[game].lessons if game in GAMES else ():
        if lesson.id == name:
            return lesson, practice.set_up(game, lesson)
    raise not_found()


def list_of_lessons(game: str | None, viewer: Viewer) -> list[LessonSummaryView]:
    return [
        LessonSummaryView(name, lesson.id, viewer.localize(lesson.title))
        for name, rules in GAMES.items()
        for lesson in rules.lessons
        if game in (None, name)
    ]


def lesson_view(game: str, name: str, viewer: Viewer) -> LessonView:
    lesson, table = find_lesson(game, name)
    title, teaching, task = map(viewer.localize, (lesson.title, lesson.teaching, lesson.task))
    position, moves = position_of(table.play, practice.LEARNERS_SIGHT), choices(table.play, 0)
    terrain = table.terms.terrain
    return LessonView(game, name, title, teaching, task, lesson.goal, terrain, position, moves)


def try_lesson(game: str, name: str, commands: Sequence[Json]) -> practice.Attempt:
    lesson, table = find_lesson(game, name)
    return practice.attempt(table, lesson, commands)


def attempt_view(tried: practice.Attempt, viewer: Viewer) -> AttemptView:
    overview = overview_of(tried.table, practice.LEARNERS_SIGHT)
    you = {practice.LEARNER: viewer.localize(msg("You"))}
    lines = history.lines_of(tried.before, tried.entries, overview.sight)
    text = [history.in_words(line, overview, you, viewer.language) for line in lines]
    names = seat_names(overview, you, viewer.language)
    plan = history.in_prospect(lines, overview, names, viewer.language)
    planned = position_of(tried.before_dice.play, overview.sight)
    verdict = viewer.localize(tried.verdict)
    return AttemptView(tried.solved, verdict, overview.position, text, plan, planned)
