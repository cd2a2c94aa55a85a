"""Routes that export, import and fork games."""

import json

from flask import Response
from marshmallow import fields

from domain.events import Json, plain
from domain.record.file import RecordSchema
from domain.schemas import one_of, text, whole
from projections.board import board_view
from projections.names import BOT_LEVELS
from service.api.game_shapes import GameSchema
from service.api.routes import Routes
from service.http.asked import asked
from service.http.context import caller, player, velodrome, viewer_id
from service.http.queries import LAST_VERSION, InviteSchema
from service.http.quotas import one_more_today, require_room
from service.showing.games import shown_game

routes = Routes("records", "A game as one file, and playing on from any point")

LARGEST_RECORD = 8 * 1024 * 1024
_A_RECORD = {"required": True, "content": {"application/json": {"schema": RecordSchema}}}


class ForkSchema(InviteSchema):
    version = whole(
        0, LAST_VERSION, load_default=None, metadata={"description": "The latest, by default."}
    )
    bots = fields.Dict(
        text(2), one_of(BOT_LEVELS), load_default=dict, metadata={"description": "By seat."}
    )


@routes.on("GET /games/<game>/export", RecordSchema, query=InviteSchema, public=True)
def export_game(query: Json, game: str) -> Response:
    """The game's record: one file that needs nothing else."""
    record = plain(velodrome().records.export(game, viewer_id(), query["invite"]))
    # An event a line, for people to read, and all ASCII, which no editor's encoding can harm.
    events = ",\n".join(json.dumps(event) for event in record.pop("events"))
    file = f'{json.dumps(record)[:-1]}, "events": [\n{events}\n]}}\n'
    headers = {"Content-Disposition": f'attachment; filename="velodrome-{game}.json"'}
    return Response(file, mimetype="application/json", headers=headers)


@routes.on("POST /games/import", GameSchema, status=201, idempotent=True, requestBody=_A_RECORD)
def import_game() -> Json:
    """Judge a record again, and keep it as a read-only game that anyone with its id can watch."""
    file = asked().whole_body(LARGEST_RECORD)
    me = caller()
    with one_more_today(me, "game"):
        game, table = velodrome().records.take_in(me, file)
    return shown_game(game, board_view(table))


@routes.on("DELETE /games/<game>", None, status=204)
def delete_import(game: str) -> None:
    """Delete a game that I imported."""
    velodrome().games.load(game, player().id)
    velodrome().records.delete(game, player().id)


@routes.on("POST /games/<game>/fork", GameSchema, status=201, body=ForkSchema, idempotent=True)
def fork_game(body: Json, game: str) -> Json:
    """Start a hot-seat game from the last whole command at or before a version."""
    me = caller()
    require_room(me)
    new, table = velodrome().records.fork(game, me, **body)
    velodrome().aids.note(
        velodrome().games.load(game, me.player, body["invite"]), me.player, "forks", new
    )
    return shown_game(new, board_view(table))
