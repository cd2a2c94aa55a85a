"""Routes for lessons."""

from marshmallow import Schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import many, one_of
from service.features.games.schemas import by_game
from service.features.lessons import queries
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

routes = Routes("lessons", "Short lessons in each game. Nothing is stored", scopes.ANY)
LESSONS = Rate("lessons", MINUTE, player=300, address=1200)


class LessonsQuerySchema(Schema):
    game = one_of(GAMES, load_default=None)


class AttemptSchema(Schema):
    commands = many(by_game("Command"), 20, 1, required=True)


@routes.get("/lessons", access=anyone, query=LessonsQuerySchema)
def list_lessons(viewer: Viewer, query: Json) -> queries.LessonsView:
    """The lessons, in the order in which to take them."""
    return queries.LessonsView(queries.list_of_lessons(query["game"], viewer))


@routes.get("/lessons/<name>/<lesson>", access=anyone, limits=(LESSONS,))
def show_lesson(viewer: Viewer, name: str, lesson: str) -> queries.LessonView:
    """A lesson's task, position and legal moves. `name` is the game's."""
    return queries.lesson_view(name, lesson, viewer)


@routes.post(
    "/lessons/<name>/<lesson>/attempts", access=anyone, limits=(LESSONS,), body=AttemptSchema
)
def attempt_lesson(viewer: Viewer, name: str, lesson: str, body: Json) -> queries.AttemptView:
    """Try a turn. One that the rules don't allow is refused as it would be in a game."""
    return queries.attempt_view(queries.try_lesson(name, lesson, body["commands"]), viewer)
