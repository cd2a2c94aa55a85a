from domain.board.state import Board
from projections.views import Document, Projected

BOARD = Document("design", Board, lambda board: board)  # That is its stored name.


def boards_of(player: str) -> str:
    return f"player:{player}:boards"


def listed_boards(game: str | None) -> str:
    return f"boards:{game}" if game else "boards"


def project(board: Board) -> Projected:
    lists = [] if board.deleted else [boards_of(board.owner)]
    if board.is_seen_by(None):
        lists += [listed_boards(None), listed_boards(board.game)]
    return Projected(board.version, {BOARD.name: board}, dict.fromkeys(lists, board.created_at))
