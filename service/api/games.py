"""Routes that start and play games."""

from domain.events import Json
from domain.table.seating import agree_terms
from projections import history
from projections.board import board_view
from projections.log import entry_json
from service.api import game_shapes as shapes
from service.api.game_shapes import GameShape
from service.api.routes import Routes
from service.context import caller, player, velodrome
from service.showing import shown_game, told

routes = Routes("games", "Starting and playing games")


@routes.on("POST /games", GameShape, status=201, body=shapes.NewGameShape, idempotent=True)
def create(body: Json) -> Json:
    """Open a game. Its creator takes seat 0."""
    bots = body.pop("bots")
    game, table = velodrome().games.create(caller(), agree_terms(**body, host=player().id), bots)
    return shown_game(game, board_view(table))


@routes.on("POST /games/<game>/join", GameShape, body=shapes.InviteShape, idempotent=True)
def join(body: Json, game: str) -> Json:
    """Take the lowest free seat. A full game starts."""
    return shown_game(game, board_view(velodrome().games.join(game, caller(), body["invite"])))


@routes.on("POST /games/<game>/bots", GameShape, body=shapes.NewBotShape, idempotent=True)
def add_bot(body: Json, game: str) -> Json:
    """Give the lowest free seat to a bot. Only the creator can."""
    return shown_game(game, board_view(velodrome().games.add_bot(game, caller(), body["level"])))


@routes.on("POST /games/<game>/commands", GameShape, body=shapes.CommandsShape, idempotent=True)
def play(body: Json, game: str) -> Json:
    """Give one command, or several that are stored all or not at all."""
    return shown_game(game, board_view(velodrome().games.play(game, caller(), body)))


@routes.on("POST /games/<game>/preview", shapes.PreviewShape, body=shapes.CommandsShape)
def preview(body: Json, game: str) -> Json:
    """See what commands would do. Stores nothing, and stops before the first die roll."""
    sitting = velodrome().games.preview(game, player().id, body)
    board = board_view(sitting.table)
    lines = told(board, history.extend([], sitting.table.game, sitting.entries))
    return {key: board[key] for key in ("version", "position", "result")} | {
        "events": [entry_json(entry) for entry in sitting.entries],
        "text": [line["text"] for line in lines],
    }
