"""The lists on which a game appears, each with the time by which it is sorted."""

from domain.table.state import Table


def my_turn(player: str) -> str:
    return f"player:{player}:turn"


def my_live(player: str) -> str:
    return f"player:{player}:live"


def my_past(player: str) -> str:
    return f"player:{player}:past"


def listings(table: Table) -> dict[str, int]:
    lists = {}
    waiting = {table.seats[n].player for n in table.waiting_for if not table.bot_at(n)}
    for player in sorted({seat.player for seat in table.seats if seat.player}):
        if table.status == "finished":
            lists[my_past(player)] = table.finished_at or 0
        elif player in waiting:
            lists[my_turn(player)] = table.updated_at
        elif table.status != "cancelled":
            lists[my_live(player)] = table.created_at
    return lists
