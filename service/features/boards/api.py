"""Routes for boards."""

import json
from functools import cache

import msgspec
from flask import Response
from marshmallow import EXCLUDE, Schema, fields, post_load

from domain.events import Json
from domain.messages import Refusal
from domain.schemas import one_of, text, whole
from domain.workshop import read_file
from projections.pictures import draw_empty
from service.features.accounts import names
from service.features.boards.commands import BoardCommands
from service.features.boards.queries import WORKSHOPS, BoardQueries
from service.features.boards.store import board_stream
from service.features.boards.views import BoardPageView, BoardView, FaultsView, FaultView
from service.http import scopes
from service.http.bodies import LARGEST_BODY
from service.http.limits import DAY, MINUTE, Rate, RateLimiter
from service.http.routes import SVG, Routes, Upload, anyone, signed_in
from service.http.schemas import PageQuerySchema, number
from service.http.viewer import Me, Player, Viewer
from service.runtime.threads import run_in_thread

routes = Routes("boards", "Tracks and scenarios, built in or made by players", scopes.PLAY)
ONE = "/boards/<board>"
JSON = "application/json"
BOARDS_A_DAY = Rate("boards", DAY, player=100, shared=True)
CHECKS = (Rate("board-checks", MINUTE, player=240),)  # saving checks too
PICTURES = (Rate("board-pictures", MINUTE, player=600, address=600),)
A_FILE = Upload(4 * LARGEST_BODY, {JSON: {"schema": {"type": "object"}}})
LONGEST_NAME = 64


class NamedSchema(Schema):
    class Meta:
        unknown = EXCLUDE  # a board that was read may be sent back

    name = text(200)
    visibility = one_of(["private", "public"])

    @post_load
    def _tidy(self, data: Json, **_: object) -> Json:
        if "name" in data:
            data["name"] = names.tidy(data["name"], longest=LONGEST_NAME)
        return data


class NewBoardSchema(NamedSchema):
    game = one_of(WORKSHOPS, required=True)
    name = text(200, required=True)
    data = fields.Dict(required=True)


class BoardChangeSchema(NamedSchema):
    data = fields.Dict(metadata={"description": "It makes a new revision."})
    expected_revision = whole(1, metadata={"description": "Refuse, if there is a later one."})


class BoardFileQuerySchema(NamedSchema):
    name = text(200, required=True)


class BoardCheckSchema(Schema):
    game = one_of(WORKSHOPS, required=True)
    data = fields.Dict(required=True)


class BoardsQuerySchema(PageQuerySchema):
    game = one_of(WORKSHOPS, load_default=None)
    limit = number(1, 100, load_default=100, metadata={"description": "Of public boards."})


class RevisionQuerySchema(Schema):
    revision = number(1, load_default=None, metadata={"description": "The latest, by default."})


def may_see_board(boards: BoardQueries, viewer: Viewer, board: str, query: Json) -> BoardView:
    """Anyone. A private board only its owner."""
    return boards.board(board, viewer, query.get("revision"))


def board_owner(boards: BoardQueries, me: Player, viewer: Viewer, board: str) -> None:
    """The board's owner."""
    owner = boards.board(board, viewer).owner
    if not owner or owner.id != me.id:
        raise Refusal("not_an_admin", "Only its owner can change a board. Make a copy of it.")


@routes.get("/boards", access=anyone, query=BoardsQuerySchema)
def list_boards(boards: BoardQueries, viewer: Viewer, query: Json) -> BoardPageView:
    """The built-in boards, mine, and then the public ones, newest first."""
    return boards.page(viewer, **query)


@routes.post(
    "/boards", access=signed_in, limits=CHECKS, body=NewBoardSchema, idempotent=True, status=201
)
def create_board(
    commands: BoardCommands, boards: BoardQueries, limiter: RateLimiter, me: Me, body: Json
) -> BoardView:
    """Make a board. It is private unless told."""
    with limiter.creating(board_stream(me.new_id()), BOARDS_A_DAY, me.id):
        made = commands.create(me, **body)
    return boards.board(made, me)


@routes.post(
    "/boards/import",
    access=signed_in,
    limits=CHECKS,
    query=BoardFileQuerySchema,
    upload=A_FILE,
    idempotent=True,
    status=201,
)
def import_board(
    commands: BoardCommands,
    boards: BoardQueries,
    limiter: RateLimiter,
    me: Me,
    query: Json,
    file: bytes,
) -> BoardView:
    """Make a board from its file, of whichever game that is."""
    data = read_file(file)
    game = max(
        WORKSHOPS, key=lambda name: len(data.keys() & WORKSHOPS[name].shape.__struct_fields__)
    )
    return create_board(commands, boards, limiter, me, query | {"game": game, "data": data})


@routes.post("/boards/check", access=signed_in, limits=CHECKS, body=BoardCheckSchema)
def check_board(viewer: Viewer, body: Json) -> FaultsView:
    """What is wrong with a board, if anything. Stores nothing."""
    faults = run_in_thread(lambda: WORKSHOPS[body["game"]].faults(body["data"]))
    return FaultsView([FaultView(viewer.localize(words), [*places]) for words, places in faults])


@routes.get("/boards/schema.json", access=anyone, answers={200: dict})
def show_board_schema() -> Response:
    """The JSON Schema of a board's file."""
    return Response(file_schema(), mimetype=JSON)


@routes.get(ONE, access=may_see_board, query=RevisionQuerySchema)
def show_board(found: BoardView) -> BoardView:
    """A board, with its data."""
    return found


@routes.get(f"{ONE}/file", access=may_see_board, query=RevisionQuerySchema, answers={200: dict})
def export_board(found: BoardView) -> Response:
    """The board's file, which holds its data."""
    headers = {"Content-Disposition": f'attachment; filename="{found.game}-{found.id}.json"'}
    return Response(_by_the_line(found.data), mimetype=JSON, headers=headers)


@routes.get(
    f"{ONE}/picture.svg",
    access=may_see_board,
    limits=PICTURES,
    query=RevisionQuerySchema,
    answers={200: SVG},
)
def draw_board_before_play(viewer: Viewer, found: BoardView) -> Response:
    """The board, with its start spaces or its armies."""
    return Response(draw_empty(found.game, found.data, {}, viewer.language), mimetype=SVG)


@routes.put(ONE, access=board_owner, limits=CHECKS, body=BoardChangeSchema)
def revise_board(
    commands: BoardCommands, boards: BoardQueries, me: Me, board: str, body: Json
) -> BoardView:
    """Replace what is given. Games and tournaments keep the revision that they began with."""
    commands.revise(board, me.id, body)
    return boards.board(board, me)


@routes.delete(ONE, access=board_owner)
def delete_board(commands: BoardCommands, me: Player, board: str) -> None:
    """Delete a board. Games on it go on."""
    commands.delete(board, me.id)


@cache
def file_schema() -> str:
    shapes, parts = msgspec.json.schema_components([each.shape for each in WORKSHOPS.values()])
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | {"anyOf": shapes, "$defs": parts}, indent=1) + "\n"


def _by_the_line(data: Json) -> str:
    """A place a line, for people to edit, and all ASCII, which no editor's encoding can harm."""

    def entry(key: str, value: object) -> str:
        if not isinstance(value, dict):
            return f" {json.dumps(key)}: {json.dumps(value)}"
        lines = (f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in value.items())
        return f" {json.dumps(key)}: {{\n" + ",\n".join(lines) + "\n }"

    return "{\n" + ",\n".join(entry(*each) for each in data.items()) + "\n}\n"
