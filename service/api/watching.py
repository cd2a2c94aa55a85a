"""Routes that read a game."""

from flask import Response

from domain.events import Json
from domain.messages import invalid, msg
from domain.table.play import as_if_waiting_for
from projections import pictures
from projections.board import seats_of
from projections.history import since_last_turn
from projections.log import entry_json
from service.api import game_shapes as schemas
from service.api.event_stream import event, event_stream, named_event, resumed, server_sent
from service.api.game_shapes import EventsQuerySchema
from service.api.routes import Routes
from service.aside import aside
from service.http.context import language, velodrome, viewer_id
from service.http.queries import InviteSchema, VersionQuerySchema
from service.showing.games import shown_game, told
from service.stream_names import game_stream

routes = Routes("watching", "Reading a game. A private one needs a seat in it, or its `invite`")


@routes.on("GET /games/<game>", schemas.GameSchema, query=InviteSchema, public=True)
def show_game(query: Json, game: str) -> Json:
    """The game as it stands, never older than a command that has been answered."""
    return shown_game(game, velodrome().reading.board(game, viewer_id(), query["invite"]))


@routes.on("GET /games/<game>/events", schemas.EventsSchema, query=EventsQuerySchema, public=True)
def list_events(query: Json, game: str) -> Json:
    """The game's events. Versions run 1, 2, 3 without gaps."""
    velodrome().reading.board(game, viewer_id(), query["invite"])
    entries = velodrome().reading.events(game, query["after"], min(query["limit"], 1000))
    return {"events": [entry_json(entry) for entry in entries]}


@routes.on(
    "GET /games/<game>/stream", "text/event-stream", query=schemas.StreamQuerySchema, public=True
)
def stream_game(query: Json, game: str) -> Response:
    """Server-sent events, from after `Last-Event-ID`, or else from after `after`."""
    velodrome().reading.board(game, viewer_id(), query["invite"])
    if not query["extras"]:
        return event_stream(game_stream(game), query["after"], entry_json)
    return server_sent(
        b"".join(event(entry.version, entry_json(entry)) for entry in entries)
        + b"".join(named_event(*each) for each in extras.items())
        for entries, extras in velodrome().feed.follow(game, resumed(query["after"]), viewer_id())
    )


@routes.on(
    "GET /games/<game>/history",
    schemas.HistorySchema,
    query=schemas.HistoryQuerySchema,
    public=True,
)
def show_history(query: Json, game: str) -> Json:
    """A sentence a turn, in the language of `Accept-Language`."""
    board, lines = velodrome().reading.board_and_history(game, viewer_id(), query["invite"])
    missed = since_last_turn(lines, seats_of(board, viewer_id()))
    return {"turns": told(board, missed if query["since"] == "my_turn" else lines)}


@routes.on(
    "GET /games/<game>/positions/<int:version>",
    schemas.PositionSchema,
    query=InviteSchema,
    public=True,
)
def show_position(query: Json, game: str, version: int) -> Json:
    """The position at any version, the middle of a turn too."""
    board = velodrome().reading.board_at(game, viewer_id(), query["invite"], version)
    return {"version": version, "position": board["position"]}


@routes.on("GET /games/<game>/board.svg", "image/svg+xml", query=VersionQuerySchema, public=True)
def draw_board(query: Json, game: str) -> Response:
    """The board as a picture."""
    board = velodrome().reading.board_at(game, viewer_id(), query["invite"], query["version"])
    drawn = pictures.draw(board["game"], board["terrain"], board["position"], language())
    return Response(drawn, mimetype="image/svg+xml")


@routes.on("GET /games/<game>/terrain", schemas.TerrainSchema, query=InviteSchema, public=True)
def show_terrain(query: Json, game: str) -> Json:
    """The track or map on which this game is played."""
    return {"terrain": velodrome().reading.board(game, viewer_id(), query["invite"])["terrain"]}


@routes.on(
    "GET /games/<game>/choices",
    schemas.ChoicesSchema,
    query=schemas.ChoicesQuerySchema,
    public=True,
)
def list_choices(query: Json, game: str) -> Json:
    """Legal moves for the seat that is waited for, each with its `command`.

    Moves that end alike are merged, so a legal command may be missing from the list.
    """
    table = velodrome().games.load(game, viewer_id(), query["invite"])
    if "seat" in query:
        if query["seat"] >= len(table.seats):
            raise invalid("seat", msg("There is no such seat."))
        table = as_if_waiting_for(table, query["seat"])
    found = aside(lambda: table.rules.choices(table.play)) if table.waiting_for else []
    return {"version": table.version, "choices": found}
