"""Routes for looking back: a game's timeline, its pictures, and the archive."""

from flask import Response
from marshmallow import Schema, fields

from domain.events import Json
from domain.messages import not_found
from projections import pictures
from projections.chart import draw_chart
from projections.names import seat_names
from projections.preview import as_png
from service.api.game_shapes import GamePageSchema
from service.api.routes import Routes
from service.aside import aside
from service.http.context import language, localized, velodrome, viewer_id
from service.http.queries import (
    ArchiveQuerySchema,
    InviteSchema,
    VersionQuerySchema,
)
from service.showing.games import names_at
from service.showing.lobby import shown_archive

routes = Routes("replay", "Replays and the archive")


class ChartPointSchema(Schema):
    version = fields.Integer(required=True)
    scores = fields.List(
        fields.Integer(allow_none=True), required=True, metadata={"description": "By seat."}
    )


class TimelineSchema(Schema):
    version = fields.Integer(required=True)
    turns = fields.List(
        fields.Integer(),
        required=True,
        metadata={"description": "The version at the start of play, and after each turn."},
    )
    score_title = fields.String(required=True)
    chart = fields.List(
        fields.Nested(ChartPointSchema),
        required=True,
        metadata={"description": "Turns that were taken back are left out."},
    )


@routes.on("GET /archive", GamePageSchema, query=ArchiveQuerySchema, public=True)
def search_archive(query: Json) -> Json:
    """Finished public games, the latest to finish first."""
    return shown_archive(query)


@routes.on("GET /games/<game>/timeline", TimelineSchema, query=InviteSchema, public=True)
def show_timeline(query: Json, game: str) -> Json:
    """Where each turn ends, and the scores after it."""
    velodrome().reading.board(game, viewer_id(), query["invite"])
    line = velodrome().reading.timeline(game)
    return {
        "version": line.table.version,
        "turns": line.turns,
        "score_title": localized(line.table.rules.score_title),
        "chart": [standing._asdict() for standing in line.chart],
    }


@routes.on("GET /games/<game>/chart.svg", "image/svg+xml", query=VersionQuerySchema, public=True)
def draw_scores(query: Json, game: str) -> Response:
    """The scores as a picture, with `version` marked."""
    board = velodrome().reading.board(game, viewer_id(), query["invite"])
    version = board["version"] if query["version"] is None else query["version"]
    if not 1 <= version <= board["version"]:
        raise not_found()
    line = velodrome().reading.timeline(game)
    names = seat_names(board, names_at([board]), language())
    drawn = draw_chart(line.chart, line.table.rules.score_title, names, version, language())
    return Response(drawn, mimetype="image/svg+xml")


@routes.on("GET /games/<game>/board.png", "image/png", query=VersionQuerySchema, public=True)
def draw_board_png(query: Json, game: str) -> Response:
    """The board as a PNG of 1200 by 630, for a link's preview."""
    board = velodrome().reading.board_at(game, viewer_id(), query["invite"], query["version"])
    drawn = pictures.draw(board["game"], board["terrain"], board["position"], language())
    return Response(aside(lambda: as_png(drawn)), mimetype="image/png")
