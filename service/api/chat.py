"""Routes for chat and muting."""

from collections.abc import Iterable, Mapping

from flask import Response
from marshmallow import Schema, fields

from domain.events import Json
from domain.messages import Refusal, not_found
from domain.schemas import text
from domain.timestamps import to_rfc3339
from projections.board import seats_of
from service.api.event_stream import event, server_sent
from service.api.game_shapes import PersonSchema, moment
from service.api.routes import Routes
from service.http.context import caller, player, velodrome, viewer_id
from service.http.queries import InviteSchema, number
from service.play.chat import LONGEST_MESSAGE
from service.showing.games import person
from service.storage.chat import ChatMessage

routes = Routes("chat", "Chat at a table. Its players write; whoever may see the game may read")


class NewMessageSchema(Schema):
    text = text(LONGEST_MESSAGE, required=True)


class MessageSchema(Schema):
    id = fields.String(required=True)
    player = fields.Nested(PersonSchema, required=True)
    at = moment(required=True)
    text = fields.String(required=True)


class MutesSchema(Schema):
    muted = fields.List(fields.Nested(PersonSchema), required=True)


class ChatSchema(MutesSchema):
    messages = fields.List(fields.Nested(MessageSchema), required=True)
    next = fields.String(required=True, allow_none=True)


class ChatQuerySchema(InviteSchema):
    limit = number(1, 500, load_default=200)
    cursor = number(1, load_default=None, metadata={"description": "`next`, for earlier messages."})


@routes.on("GET /games/<game>/chat", ChatSchema, query=ChatQuerySchema, public=True)
def read_chat(query: Json, game: str) -> Json:
    """The latest messages, oldest first. `muted` names the writers whom I have left out."""
    velodrome().reading.board(game, viewer_id(), query["invite"])
    messages, first = velodrome().chat.latest(game, query["limit"], query["cursor"])
    writers = {message.player for message in messages.values()}
    muted, names = velodrome().chat.muted_by(viewer_id()), velodrome().players.names(writers)
    return {
        "messages": [_shown(n, m, names) for n, m in messages.items() if m.player not in muted],
        "muted": _people(muted & writers, names),
        "next": str(first) if first > 1 else None,
    }


@routes.on(
    "POST /games/<game>/chat", MessageSchema, status=201, body=NewMessageSchema, idempotent=True
)
def write_chat(body: Json, game: str) -> Json:
    """Say something. It doesn't move the game's version."""
    me = player()
    if not seats_of(velodrome().reading.board(game, me.id), me.id):
        raise Refusal("not_a_player", "Only this game's players can write in its chat.")
    posted = velodrome().chat.post(
        game, caller(), body["text"], paced=velodrome().settings.rate_limits
    )
    return _shown(*posted, {me.id: me.name})


@routes.on("GET /games/<game>/chat/stream", "text/event-stream", query=InviteSchema, public=True)
def stream_chat(query: Json, game: str) -> Response:
    """A server-sent event at once, and one when the chat changes: read it again on each."""
    velodrome().reading.board(game, viewer_id(), query["invite"])
    revisions = velodrome().chat.revisions(game)
    return server_sent(b"" if n is None else event(n, {"revision": n}) for n in revisions)


@routes.on("GET /me/mutes", MutesSchema)
def list_mutes() -> Json:
    """The players whom I have muted."""
    muted = velodrome().chat.muted_by(player().id)
    return {"muted": _people(muted, velodrome().players.names(muted))}


@routes.on("PUT /me/mutes/<other>", None, status=204)
def mute_player(other: str) -> None:
    """Hide a player's messages from me, in every game. They are not told."""
    if not velodrome().players.names([other]):
        raise not_found()
    velodrome().chat.mute(player().id, other)


@routes.on("DELETE /me/mutes/<other>", None, status=204)
def unmute_player(other: str) -> None:
    """Show a player's messages again."""
    velodrome().chat.unmute(player().id, other)


def _shown(number: int, message: ChatMessage, names: Mapping[str, str]) -> Json:
    writer = person(message.player, names)
    return {"id": str(number), "player": writer, "at": to_rfc3339(message.at), "text": message.text}


def _people(players: Iterable[str], names: Mapping[str, str]) -> list[Json | None]:
    return [person(each, names) for each in sorted(players) if each in names]
