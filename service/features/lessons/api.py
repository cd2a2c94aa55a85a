from service.features.games.requests import CommandList
from service.features.lessons import queries
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import GameName, Query, Request
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

routes = Routes("lessons", "Short lessons in each game. Nothing is stored", scopes.ANY)
LESSONS = Rate("lessons", MINUTE, player=300, address=1200)


class LessonsQuery(Query):
    game: GameName | None = None


class AttemptRequest(Request):
    commands: CommandList


@routes.get("/lessons", access=anyone)
def list_lessons(viewer: Viewer, query: LessonsQuery) -> queries.LessonsView:
    """List the lessons, in the order in which to take them."""
    return queries.LessonsView(queries.list_of_lessons(query.game, viewer))


@routes.get("/lessons/<name>/<lesson>", access=anyone, limits=(LESSONS,))
def show_lesson(viewer: Viewer, name: str, lesson: str) -> queries.LessonView:
    """Show a lesson's task, position and legal moves. `name` is the game's name."""
    return queries.lesson_view(name, lesson, viewer)


@routes.post("/lessons/<name>/<lesson>/attempts", access=anyone, limits=(LESSONS,))
def attempt_lesson(
    viewer: Viewer, name: str, lesson: str, body: AttemptRequest
) -> queries.AttemptView:
    """Try a turn. One that the rules don't allow is refused as it would be in a game."""
    return queries.attempt_view(queries.try_lesson(name, lesson, body.commands), viewer)
