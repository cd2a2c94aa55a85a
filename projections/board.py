"""The board view: a game as it stands."""

from msgspec.structs import asdict

from domain.events import Json
from domain.table.state import Table
from domain.table.takeback import can_take_back, yet_to_agree


def board_view(table: Table) -> Json:
    terms = table.terms
    fork, clock = terms.forked_from, None if terms.imported else terms.clock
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
        "position": table.rules.view(table.play),
        "result": table.result and asdict(table.result),
        "imported": terms.imported,
        "importer": table.creator if terms.imported else None,
        "deleted": table.deleted,
        "given_position": terms.position is not None,
        "invited": table.invited,
        "forked_from": fork and {"game": fork[0], "version": fork[1]},
        "tournament": terms.tournament and asdict(terms.tournament),
        "rated": table.rated,
        "daily": terms.daily,
        "clock": clock and {"terms": asdict(clock), **asdict(table.clocks)},
        "takeback": _takeback(table),
        "may_take_back": [seat for seat in sorted(table.rewinds) if can_take_back(table, seat)],
        "created_at": table.created_at,
        "updated_at": table.updated_at,
        "finished_at": table.finished_at,
        "terrain": terms.terrain,
    }


def seats_of(board: Json, player: str | None) -> list[int]:
    return [n for n, seat in enumerate(board["seats"]) if player and seat["player"] == player]


def waits_on(board: Json, player: str | None) -> bool:
    waited = [board["seats"][seat] for seat in board["waiting_for"]]
    return bool(player) and any(
        s["player"] == player and not (s["retired"] or s["bot"]) for s in waited
    )


def awaits(board: Json, player: str | None) -> str | None:
    """What the game needs from a player now, if anything."""
    if player in board["invited"]:
        return "rematch"
    if board["status"] != "active" or board["imported"]:
        return None
    mine, asked = seats_of(board, player), board["takeback"]
    if waits_on(board, player):
        return "move"
    if asked and any(seat in asked["waiting_for"] for seat in mine):
        return "takeback"
    seats = [board["seats"][seat] for seat in mine]
    return "reclaim" if any(seat["bot"] and not seat["retired"] for seat in seats) else None


def is_theirs(board: Json, player: str) -> bool:
    """Whether the game is among a player's own: one that they sit in, or have imported."""
    return not board["deleted"] and (board["importer"] == player or bool(seats_of(board, player)))


def on_public_record(board: Json) -> bool:
    """Anybody can make a win from a fork or a given position, so those are left out."""
    return board["visibility"] == "public" and not (board["forked_from"] or board["given_position"])


def _takeback(table: Table) -> Json | None:
    if not (asked := table.takeback):
        return None
    return {"seat": asked.seat, "to": asked.to, "waiting_for": yet_to_agree(table, asked)}
