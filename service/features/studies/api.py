from domain.messages import Refusal
from domain.study.decider import Delete, RemoveNote
from projections.views import View
from service.features.coaching.lines_api import LINES
from service.features.games.queries import GameQueries
from service.features.studies import requests as r
from service.features.studies.commands import StudyCommands
from service.features.studies.queries import StudiesView, StudyQueries, StudyView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import InviteQuery
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player, Viewer

routes = Routes("studies", "Comments and variations on finished games", scopes.PLAY)
ONE = "/studies/<study>"
NEW_STUDIES = Rate("new-studies", MINUTE, player=20)


class NoteMadeView(View, frozen=True):
    id: str


def sees_the_game(games: GameQueries, me: Player, body: r.NewStudyRequest) -> None:
    """A player who can see the game without an invite."""
    games.visible(body.game, me.id)


def may_read_study(
    studies: StudyQueries, viewer: Viewer, study: str, query: InviteQuery
) -> StudyView:
    """Its author. If it is shared, also anyone who can see its game, if need be by its `invite`."""
    return studies.study(study, viewer, query.invite)


def author(studies: StudyQueries, me: Player, viewer: Viewer, study: str) -> StudyView:
    """The study's author."""
    found = studies.study(study, viewer)
    if found.author.id != me.id:
        raise Refusal("not_an_admin", "Only its author can change a study.")
    return found


def author_with_the_game(
    studies: StudyQueries, games: GameQueries, me: Player, viewer: Viewer, study: str
) -> None:
    """The study's author, while they can see its game."""
    games.visible(author(studies, me, viewer, study).game, me.id)


@routes.get("/studies", access=signed_in)
def list_studies(studies: StudyQueries, me: Me) -> StudiesView:
    """List my studies, newest first."""
    return StudiesView(studies.of(me.id))


@routes.post("/studies", access=sees_the_game, limits=(NEW_STUDIES,), status=201)
def create_study(
    commands: StudyCommands, studies: StudyQueries, me: Me, body: r.NewStudyRequest
) -> StudyView:
    """Begin a study of a finished game. It is private by default."""
    return studies.study(commands.create(me, body), me)


@routes.get(ONE, access=may_read_study, limits=(LINES,))
def show_study(found: StudyView) -> StudyView:
    """Show a study, with its comments and variations."""
    return found


@routes.patch(ONE, access=author, limits=(LINES,))
def change_study(
    commands: StudyCommands, studies: StudyQueries, me: Me, study: str, body: r.StudyChangeRequest
) -> StudyView:
    """Rename a study, share it, or make it private."""
    commands.change(study, me, body)
    return studies.study(study, me)


@routes.delete(ONE, access=author)
def delete_study(commands: StudyCommands, me: Me, study: str) -> None:
    """Delete a study. Its game stays."""
    commands.handle(study, Delete(), me)


@routes.post(f"{ONE}/comments", access=author_with_the_game, limits=(LINES,), status=201)
def add_comment(
    commands: StudyCommands, me: Me, study: str, body: r.NewCommentRequest
) -> NoteMadeView:
    """Comment on a moment of the game."""
    return NoteMadeView(commands.add_note(study, me, body.variation, body.text))


@routes.post(f"{ONE}/variations", access=author_with_the_game, limits=(LINES,), status=201)
def add_variation(
    commands: StudyCommands, me: Me, study: str, body: r.NewVariationRequest
) -> NoteMadeView:
    """Keep a line, with a comment if I like."""
    return NoteMadeView(commands.add_note(study, me, body.variation, body.text))


@routes.patch(f"{ONE}/notes/<note>", access=author, limits=(LINES,))
def reword_note(
    commands: StudyCommands, me: Me, study: str, note: str, body: r.NoteChangeRequest
) -> None:
    """Change the text of a comment or a variation."""
    commands.reword(study, me, note, body)


@routes.delete(f"{ONE}/notes/<note>", access=author)
def remove_note(commands: StudyCommands, me: Me, study: str, note: str) -> None:
    """Remove a comment or a variation."""
    commands.handle(study, RemoveNote(note), me)
