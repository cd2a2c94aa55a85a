"""The lists on which a game appears, each with the time by which it is sorted."""

from domain.table.state import Table


def my_turn(player: str) -> str:
    return f"player:{player}:turn"


def my_live(player: str) -> str:
    return f"player:{player}:live"


def my_past(player: str) -> str:
    return f"player:{player}:past"


def public_past(player: str) -> str:
    return f"player:{player}:public"


def lobby(status: str, game: str | None = None) -> str:
    return f"lobby:{status}:{game}" if game else f"lobby:{status}"


def listings(table: Table) -> dict[str, int]:
    return _in_the_lobby(table) | _of_its_players(table)


def _in_the_lobby(table: Table) -> dict[str, int]:
    """Ranked by a time that no move changes, so that paging neither skips nor repeats a game."""
    terms = table.terms
    if terms.visibility != "public" or terms.hot_seat or table.status not in ("open", "active"):
        return {}
    if table.status == "open" and terms.guests is not None:  # no stranger could join it
        return {}
    return {lobby(table.status, game): table.created_at for game in (None, terms.game)}


def _of_its_players(table: Table) -> dict[str, int]:
    lists = {}
    waiting = {table.seats[n].player for n in table.waiting_for if not table.bot_at(n)}
    for player in sorted({seat.player for seat in table.seats if seat.player}):
        if table.status == "finished":
            lists[my_past(player)] = table.finished_at or 0
            if table.terms.visibility == "public":
                lists[public_past(player)] = table.finished_at or 0
        elif player in waiting:
            lists[my_turn(player)] = table.updated_at
        elif table.status != "cancelled":
            lists[my_live(player)] = table.created_at
    return lists
