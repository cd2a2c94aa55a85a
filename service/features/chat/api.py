from typing import Annotated

from domain.messages import Refusal, not_found
from domain.schemas import Between, Length
from projections.views import about
from service.features.accounts.queries import PlayerQueries
from service.features.chat.commands import LONGEST_MESSAGE, ChatCommands
from service.features.chat.queries import ChatQueries, ChatView, MessageView, MutesView
from service.features.chat.store import ChatStore
from service.features.games.access import may_watch
from service.features.games.queries import GameQueries
from service.http import scopes
from service.http.requests import InviteQuery, Positive, Request
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player, Viewer

routes = Routes("chat", "A game's chat, which players write and any watcher may read", scopes.PLAY)


class NewMessageRequest(Request):
    text: Annotated[str, Length(1, LONGEST_MESSAGE)]


class ChatQuery(InviteQuery):
    limit: Annotated[int, Between(1, 500)] = 200
    cursor: Annotated[Positive | None, about("A page's `next`, for earlier messages.")] = None


def may_write(games: GameQueries, me: Player, game: str) -> None:
    """A player with a seat in the game."""
    if not games.visible(game, me.id).seats_of(me.id):
        raise Refusal("not_a_player", "Only this game's players can write in its chat.")


@routes.get("/games/<game>/chat", access=may_watch)
def read_chat(chat: ChatQueries, viewer: Viewer, game: str, query: ChatQuery) -> ChatView:
    """List the latest messages, oldest first, except from players I have blocked or `muted`."""
    return chat.latest(game, viewer, query.limit, query.cursor)


@routes.post("/games/<game>/chat", access=may_write, status=201)
def write_chat(
    chat: ChatCommands, players: PlayerQueries, me: Me, game: str, body: NewMessageRequest
) -> MessageView:
    """Post a message. It doesn't change the game's version."""
    return MessageView.of(*chat.post(game, me, body.text), players.person(me.id, me))


@routes.get("/me/mutes", access=signed_in)
def list_mutes(chat: ChatQueries, me: Player) -> MutesView:
    """List the players whom I have muted."""
    return chat.mutes(me.id)


@routes.put("/me/mutes/<other>", access=signed_in)
def mute_player(chat: ChatStore, players: PlayerQueries, me: Player, other: str) -> None:
    """Hide a player's messages from me, in every game. They are not told."""
    if not players.names([other]):
        raise not_found()
    if other == me.id:
        raise Refusal("cannot_mute_yourself", "You can't mute yourself.")
    chat.mute(me.id, other)


@routes.delete("/me/mutes/<other>", access=signed_in)
def unmute_player(chat: ChatStore, me: Player, other: str) -> None:
    """Show a player's messages again."""
    chat.unmute(me.id, other)
