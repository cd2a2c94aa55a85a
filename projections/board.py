"""The board view: a game as it stands."""

from msgspec.structs import asdict

from domain.events import Json
from domain.table.state import Table


def board_view(table: Table) -> Json:
    terms = table.terms
    return {
        "game": terms.game,
        "options": terms.options,
        "status": table.status,
        "version": table.version,
        "host": terms.host,
        "visibility": terms.visibility,
        "hot_seat": terms.hot_seat,
        "seats": [asdict(seat) for seat in table.seats],
        "waiting_for": table.waiting_for,
        "position": table.game.view(table.play),
        "result": table.result and asdict(table.result),
        "created_at": table.created_at,
        "updated_at": table.updated_at,
        "finished_at": table.finished_at,
        "terrain": terms.terrain,
    }


def seats_of(board: Json, player: str | None) -> list[int]:
    return [n for n, seat in enumerate(board["seats"]) if player and seat["player"] == player]


def waits_on(board: Json, player: str | None) -> bool:
    mine = seats_of(board, player)
    return any(
        seat in mine and not board["seats"][seat]["retired"] for seat in board["waiting_for"]
    )
