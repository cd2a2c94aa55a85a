"""Routes for looking back: a game's timeline, its pictures, and the archive."""

from datetime import UTC, date, datetime, time

from flask import Response
from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.catalogue import GAMES
from domain.events import Json
from domain.shapes import one_of, text
from projections import pictures
from projections.chart import draw_chart
from projections.names import seat_names
from projections.preview import as_png
from projections.timestamps import stored
from service.api.game_shapes import InviteShape, VersionQueryShape
from service.api.paging import GamePageShape, PageQueryShape, shown_page
from service.api.routes import Routes
from service.aside import aside
from service.context import language, spoken, velodrome, viewer_id
from service.reading import Page, Search
from service.repository import not_found
from service.showing import names_at

routes = Routes("replay", "Replays and the archive")

DAY = 86_400_000
MODES = {name: mode.title for game in GAMES.values() for name, mode in game.modes.items()}


class ArchiveQueryShape(PageQueryShape):
    player = text(load_default=None, metadata={"description": "A player's id."})
    game = one_of(GAMES, load_default=None)
    mode = one_of(MODES, load_default=None)
    first_day = fields.Date(
        data_key="from", load_default=None, metadata={"description": "The first day, in UTC."}
    )
    last_day = fields.Date(
        data_key="to", load_default=None, metadata={"description": "The last day, in UTC."}
    )

    @validates_schema
    def _in_order(self, data: Json, **_: object) -> None:
        if (data["first_day"] or date.min) > (data["last_day"] or date.max):
            raise ValidationError("The last day comes before the first.", "to")


class ChartPointShape(Schema):
    version = fields.Integer(required=True)
    scores = fields.List(
        fields.Integer(allow_none=True), required=True, metadata={"description": "By seat."}
    )


class TimelineShape(Schema):
    version = fields.Integer(required=True)
    turns = fields.List(
        fields.Integer(),
        required=True,
        metadata={"description": "The version at the start of play, and after each turn."},
    )
    score_title = fields.String(required=True)
    chart = fields.List(
        fields.Nested(ChartPointShape),
        required=True,
        metadata={"description": "Turns that were taken back are left out."},
    )


@routes.on("GET /archive", GamePageShape, query=ArchiveQueryShape, public=True)
def archive(query: Json) -> Json:
    """Finished public games, the latest to finish first."""
    return shown_archive(query)


@routes.on("GET /games/<game>/timeline", TimelineShape, query=InviteShape, public=True)
def timeline(query: Json, game: str) -> Json:
    """Where each turn ends, and the scores after it."""
    velodrome().reading.board(game, viewer_id(), query["invite"])
    line = velodrome().reading.timeline(game)
    return {
        "version": line.table.version,
        "turns": line.turns,
        "score_title": spoken(line.table.game.score_title),
        "chart": [standing._asdict() for standing in line.chart],
    }


@routes.on("GET /games/<game>/chart.svg", "image/svg+xml", query=VersionQueryShape, public=True)
def chart(query: Json, game: str) -> Response:
    """The scores as a picture, with `version` marked."""
    board = velodrome().reading.board(game, viewer_id(), query["invite"])
    version = board["version"] if query["version"] is None else query["version"]
    if not 1 <= version <= board["version"]:
        raise not_found()
    line = velodrome().reading.timeline(game)
    names = seat_names(board, names_at([board]), language())
    drawn = draw_chart(line.chart, line.table.game.score_title, names, version, language())
    return Response(drawn, mimetype="image/svg+xml")


@routes.on("GET /games/<game>/board.png", "image/png", query=VersionQueryShape, public=True)
def preview(query: Json, game: str) -> Response:
    """The board as a PNG of 1200 by 630, for a link's preview."""
    board = velodrome().reading.board_at(game, viewer_id(), query["invite"], query["version"])
    drawn = pictures.draw(board["game"], board["terrain"], board["position"], language())
    return Response(aside(lambda: as_png(drawn)), mimetype="image/png")


def shown_archive(query: Json) -> Json:
    if query["player"] and not velodrome().players.names([query["player"]]):
        return shown_page(Page({}, None))  # nobody can look up an erased account's games
    search = Search(
        query["player"],
        query["game"],
        query["mode"],
        since=_midnight(query["first_day"] or date.min),
        until=_midnight(query["last_day"] or date.max) + DAY,
    )
    return shown_page(velodrome().reading.archive(search, query["limit"], query["cursor"]))


def _midnight(day: date) -> int:
    return stored(datetime.combine(day, time(), UTC))
