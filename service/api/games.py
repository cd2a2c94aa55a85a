"""Routes that start and play games."""

from domain.events import Json
from domain.table.seating import agree_terms
from projections.board import board_view
from projections.log import entry_json
from service.api import game_shapes as schemas
from service.api.game_shapes import GameSchema
from service.api.routes import Routes
from service.http.context import caller, player, velodrome
from service.http.queries import InviteSchema
from service.http.quotas import require_room
from service.play.rematch import find_rematch, rematch
from service.showing.games import outcome_of, shown_after_a_move, shown_game

routes = Routes("games", "Starting and playing games")


@routes.on("POST /games", GameSchema, status=201, body=schemas.NewGameSchema, idempotent=True)
def create_game(body: Json) -> Json:
    """Open a game. Its creator takes seat 0."""
    bots, me = body.pop("bots"), caller()
    require_room(me)
    game, table = velodrome().games.create(me, agree_terms(**body, host=me.player), bots)
    return shown_game(game, board_view(table))


@routes.on("POST /games/<game>/join", GameSchema, body=InviteSchema, idempotent=True)
def join_game(body: Json, game: str) -> Json:
    """Take the lowest free seat. A full game starts."""
    me = caller()
    require_room(me, game)
    return shown_game(game, board_view(velodrome().games.join(game, me, body["invite"])))


@routes.on("POST /games/<game>/bots", GameSchema, body=schemas.NewBotSchema, idempotent=True)
def add_bot(body: Json, game: str) -> Json:
    """Give the lowest free seat to a bot. Only the creator can."""
    return shown_game(game, board_view(velodrome().games.add_bot(game, caller(), body["level"])))


@routes.on("POST /games/<game>/leave", GameSchema, idempotent=True)
def leave_game(game: str) -> Json:
    """Give up my seat before the start. If the creator leaves, the game is cancelled."""
    return shown_game(game, board_view(velodrome().games.leave(game, caller())))


@routes.on("POST /games/<game>/decline", GameSchema, idempotent=True)
def decline_game(game: str) -> Json:
    """Turn down the seat that is kept for me in a rematch, which cancels it."""
    return shown_game(game, board_view(velodrome().games.decline(game, caller())))


@routes.on("POST /games/<game>/cancel", GameSchema, idempotent=True)
def cancel_game(game: str) -> Json:
    """Cancel a game before the start. Only the creator can."""
    return shown_game(game, board_view(velodrome().games.cancel(game, caller())))


@routes.on("POST /games/<game>/rematch", GameSchema, idempotent=True)
def join_rematch(game: str) -> Json:
    """Open the rematch of a finished game, or join it. Its seats are kept for the same players."""
    games, seal, me = velodrome().games, velodrome().seal, caller()
    require_room(me, find_rematch(games, seal, game)[0])
    again, table = rematch(games, seal, game, me)
    return shown_game(again, board_view(table))


@routes.on("POST /games/<game>/commands", GameSchema, body=schemas.CommandsSchema, idempotent=True)
def send_commands(body: Json, game: str) -> Json:
    """Give one command, or several that are stored all or not at all."""
    return shown_after_a_move(game, velodrome().games.play(game, caller(), body))


@routes.on("POST /games/<game>/preview", schemas.PreviewSchema, body=schemas.TrialSchema)
def preview_commands(body: Json, game: str) -> Json:
    """See what commands would do. Stores nothing, and stops before the first die roll."""
    uow = velodrome().games.preview(game, player().id, body)
    board = board_view(uow.table)
    return {key: board[key] for key in ("version", "position", "result")} | {
        "events": [entry_json(entry) for entry in uow.entries],
        "text": outcome_of(uow),
    }
