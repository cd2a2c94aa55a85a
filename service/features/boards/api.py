import json
from functools import cache, partial
from typing import Annotated

import msgspec
from flask import Response

from domain.board.decider import Delete, Revise
from domain.board.events import Visibility
from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.workshop import read_file
from domain.messages import Refusal
from domain.schemas import Between, OneOf
from projections.pictures import draw_empty
from projections.views import about
from service.features.accounts import names
from service.features.boards.commands import BoardCommands
from service.features.boards.queries import WORKSHOPS, BoardQueries
from service.features.boards.views import BoardPageView, BoardView, FaultsView, FaultView
from service.http import scopes
from service.http.bodies import LARGEST_BODY
from service.http.limits import MINUTE, Rate
from service.http.requests import Name, PageQuery, Positive, Query, Request, Revision
from service.http.routes import SVG, Routes, Upload, anyone, signed_in
from service.http.viewer import Me, Player, Viewer
from service.runtime.threads import run_in_thread

routes = Routes("boards", "Tracks and scenarios, built in or made by players", scopes.PLAY)
ONE = "/boards/<board>"
JSON = "application/json"
CHECKS = (Rate("board-checks", MINUTE, player=240),)  # Saving a board counts as a check.
PICTURES = (Rate("board-pictures", MINUTE, player=600, address=600),)
A_FILE = Upload(4 * LARGEST_BODY, {JSON: {"schema": {"type": "object"}}})
LONGEST_NAME = 64

BoardName = Annotated[Name, partial(names.tidy, longest=LONGEST_NAME)]
Designable = Annotated[str, OneOf(WORKSHOPS)]


class BoardCheckRequest(Request):
    game: Designable
    data: Json


class NewBoardRequest(BoardCheckRequest):
    ignores_unknown_fields = True  # A board that was read may be sent back.
    name: BoardName
    visibility: Visibility = "private"


class BoardChangeRequest(Request):
    ignores_unknown_fields = True
    name: BoardName | None = None
    visibility: Visibility | None = None
    data: Annotated[Json | None, about("New data makes a new revision.")] = None
    expected_revision: Annotated[Revision, about("Refuse if there is a later revision.")] = None


class BoardFileQuery(Query):
    name: BoardName
    visibility: Visibility = "private"


class BoardsQuery(PageQuery):
    game: Annotated[str | None, OneOf(WORKSHOPS)] = None
    limit: Annotated[int, Between(1, 100), about("The most public boards to list.")] = 100


class RevisionQuery(Query):
    revision: Annotated[Positive | None, about("The latest revision, by default.")] = None


def may_see_board(
    boards: BoardQueries, viewer: Viewer, board: str, query: RevisionQuery
) -> BoardView:
    """Anyone, but only its owner if the board is private."""
    found = boards.board(board, viewer, query.revision)
    GAMES[found.game].require_installed()
    return found


def board_owner(boards: BoardQueries, me: Player, viewer: Viewer, board: str) -> None:
    """The board's owner."""
    owner = boards.board(board, viewer).owner
    if not owner or owner.id != me.id:
        raise Refusal("not_an_admin", "Only its owner can change a board. Make a copy of it.")


@routes.get("/boards", access=anyone)
def list_boards(boards: BoardQueries, viewer: Viewer, query: BoardsQuery) -> BoardPageView:
    """List the built-in boards, then mine, then the public ones, newest first."""
    return boards.page(viewer, query.game, query.limit, query.cursor)


@routes.post("/boards", access=signed_in, limits=CHECKS, status=201)
def create_board(
    commands: BoardCommands, boards: BoardQueries, me: Me, body: NewBoardRequest
) -> BoardView:
    """Make a board. It is private by default."""
    made = commands.create(me, body.game, body.name, body.data, body.visibility)
    return boards.board(made, me)


@routes.post("/boards/import", access=signed_in, limits=CHECKS, upload=A_FILE, status=201)
def import_board(
    commands: BoardCommands, boards: BoardQueries, me: Me, query: BoardFileQuery, file: bytes
) -> BoardView:
    """Make a board from its file. The file's fields show which game it is for."""
    data = read_file(file)
    fields = {game: each.shape.__struct_fields__ for game, each in WORKSHOPS.items()}
    game = max(fields, key=lambda game: len(data.keys() & fields[game]))
    body = NewBoardRequest(game=game, data=data, name=query.name, visibility=query.visibility)
    return create_board(commands, boards, me, body)


@routes.post("/boards/check", access=signed_in, limits=CHECKS)
def check_board(viewer: Viewer, body: BoardCheckRequest) -> FaultsView:
    """List a board's faults, if it has any. Nothing is stored."""
    faults = run_in_thread(lambda: WORKSHOPS[body.game].faults(body.data))
    return FaultsView([FaultView(viewer.localize(words), [*places]) for words, places in faults])


@routes.get("/boards/schema.json", access=anyone, answers={200: dict})
def show_board_schema() -> Response:
    """Show the JSON Schema of a board's file."""
    return Response(file_schema(), mimetype=JSON)


@routes.get(ONE, access=may_see_board)
def show_board(found: BoardView) -> BoardView:
    """Show a board, with its data."""
    return found


@routes.get(f"{ONE}/file", access=may_see_board, answers={200: dict})
def export_board(found: BoardView) -> Response:
    """Download a board's data as a file."""
    headers = {"Content-Disposition": f'attachment; filename="{found.game}-{found.id}.json"'}
    return Response(_by_the_line(found.data), mimetype=JSON, headers=headers)


@routes.get(f"{ONE}/picture.svg", access=may_see_board, limits=PICTURES, answers={200: SVG})
def draw_board_before_play(viewer: Viewer, found: BoardView) -> Response:
    """Draw a board, with its start spaces or its armies."""
    return Response(draw_empty(found.game, found.data, {}, viewer.language), mimetype=SVG)


@routes.put(ONE, access=board_owner, limits=CHECKS)
def revise_board(
    commands: BoardCommands, boards: BoardQueries, me: Me, board: str, body: BoardChangeRequest
) -> BoardView:
    """Change the given fields. Games and tournaments keep the revision that they began with."""
    change = Revise(None, body.visibility, body.expected_revision)
    commands.revise(board, me, body.name, body.data, change)
    return boards.board(board, me)


@routes.delete(ONE, access=board_owner)
def delete_board(commands: BoardCommands, me: Me, board: str) -> None:
    """Delete a board. Games that use it continue."""
    commands.handle(board, Delete(), me)


@cache
def file_schema() -> str:
    shapes, parts = msgspec.json.schema_components([each.shape for each in WORKSHOPS.values()])
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | {"anyOf": shapes, "$defs": parts}, indent=1) + "\n"


def _by_the_line(data: Json) -> str:
    """Return JSON with a line for each place, for editing, in ASCII, which no editor can harm."""

    def entry(key: str, value: object) -> str:
        if not isinstance(value, dict):
            return f" {json.dumps(key)}: {json.dumps(value)}"
        lines = (f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in value.items())
        return f" {json.dumps(key)}: {{\n" + ",\n".join(lines) + "\n }"

    return "{\n" + ",\n".join(entry(*each) for each in data.items()) + "\n}\n"
