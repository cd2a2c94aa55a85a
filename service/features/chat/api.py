"""Routes for chat and muting."""

from flask import Response
from marshmallow import Schema

from domain.events import Json
from domain.messages import Refusal, not_found
from domain.schemas import text
from service.features.accounts.queries import PlayerQueries
from service.features.chat.commands import LONGEST_MESSAGE, ChatCommands
from service.features.chat.queries import ChatQueries, ChatView, MessageView, MutesView
from service.features.chat.store import ChatStore
from service.features.games.access import may_watch
from service.features.games.queries import GameQueries
from service.http import scopes
from service.http.event_streams import EVENT_STREAM, event, server_sent
from service.http.routes import Routes, signed_in
from service.http.schemas import InviteSchema, number
from service.http.viewer import Me, Player, Viewer

routes = Routes(
    "chat", "Chat at a table. Its players write; whoever may see the game may read", scopes.PLAY
)


class NewMessageSchema(Schema):
    text = text(LONGEST_MESSAGE, required=True)


class ChatQuerySchema(InviteSchema):
    limit = number(1, 500, load_default=200)
    cursor = number(1, load_default=None, metadata={"description": "`next`, for earlier messages."})


def may_write(games: GameQueries, me: Player, game: str) -> None:
    """A player with a seat in the game."""
    if not games.board(game, me.id).seats_of(me.id):
        raise Refusal("not_a_player", "Only this game's players can write in its chat.")


@routes.get("/games/<game>/chat", access=may_watch, query=ChatQuerySchema)
def read_chat(chat: ChatQueries, viewer: Viewer, game: str, query: Json) -> ChatView:
    """The latest messages, oldest first, less those of players whom I have blocked or `muted`."""
    return chat.latest(game, viewer, query["limit"], query["cursor"])


@routes.post(
    "/games/<game>/chat", access=may_write, body=NewMessageSchema, idempotent=True, status=201
)
def write_chat(
    chat: ChatCommands, players: PlayerQueries, me: Me, game: str, body: Json
) -> MessageView:
    """Say something. It doesn't move the game's version."""
    return MessageView.of(*chat.post(game, me, body["text"]), players.person(me.id, me))


@routes.get("/games/<game>/chat/stream", access=may_watch, query=InviteSchema, answers=EVENT_STREAM)
def stream_chat(store: ChatStore, game: str) -> Response:
    """A server-sent event at once, and one when the chat changes: read it again on each."""
    return server_sent(
        [] if n is None else [event(n, {"revision": n})] for n in store.revisions(game)
    )


@routes.get("/me/mutes", access=signed_in)
def list_mutes(chat: ChatQueries, me: Player) -> MutesView:
    """The players whom I have muted."""
    return chat.mutes(me.id)


@routes.put("/me/mutes/<other>", access=signed_in)
def mute_player(chat: ChatCommands, players: PlayerQueries, me: Player, other: str) -> None:
    """Hide a player's messages from me, in every game. They are not told."""
    if not players.names([other]):
        raise not_found()
    chat.mute(me.id, other)


@routes.delete("/me/mutes/<other>", access=signed_in)
def unmute_player(chat: ChatCommands, me: Player, other: str) -> None:
    """Show a player's messages again."""
    chat.unmute(me.id, other)
