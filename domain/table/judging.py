"""Judge a command at a table."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from domain.chance import Chance
from domain.events import Command, Event
from domain.messages import Refusal
from domain.play import judging
from domain.play.foresight import with_the_turn
from domain.table import commands as c
from domain.table import events as e
from domain.table import rulings, seating, takeback, timing
from domain.table.state import Table


def decide(table: Table, seat: int | None, command: Command, chance: Chance) -> Iterable[Event]:
    if isinstance(command, c.Seating):
        return seating.decide(table, command, chance)
    if isinstance(command, c.Ruling):
        return rulings.decide(table, command)
    if isinstance(command, c.Hide):
        return [] if table.hidden_itself == command.hidden else [e.GameHidden(command.hidden)]
    if isinstance(command, c.Strike):
        return [] if table.struck == command.struck else [e.GameStruck(command.struck)]
    require_active(table)
    assert seat is not None
    if isinstance(command, c.TimeOut):
        return timing.time_out(table, seat, command.along_with or ())
    if rule := _SEAT_RULES.get(type(command)):
        require_in_play(table, seat)
        return rule(table, seat)
    if seat not in table.waiting_for:
        raise Refusal("not_your_turn", "It is not your turn.")
    return judging.decide(table.play, seat, command, chance)


def as_if_waiting_for(table: Table, seat: int) -> Table:
    """Return the table on which a seat plans its next turn while others are still to move."""
    require_active(table)
    require_in_play(table, seat)
    if seat in table.waiting_for:
        return table
    return replace(table, play=with_the_turn(table.play, seat))


def require_active(table: Table) -> None:
    if table.status == "open":
        raise Refusal("not_started", "The game starts when every seat is taken.")
    if table.status != "active":
        raise Refusal("game_over", "The game is over.")


def acting_seat(table: Table, player: str, wanted: int | None = None) -> int:
    """Return the seat for which a player speaks. Of several, it is the one that is waited for."""
    seats = [seat for seat in table.seats_of(player) if wanted in (None, seat)]
    if not seats:
        raise Refusal("not_a_player", "You have no seat in this game.")
    waiting = table.waiting_for
    return min(seats, key=lambda seat: (table.seats[seat].retired, seat not in waiting))


def require_in_play(table: Table, seat: int) -> None:
    if table.status == "active" and table.seats[seat].retired:
        raise Refusal("not_your_turn", "You have left this game.")


def _resign(table: Table, seat: int) -> list[Event]:
    return [e.SeatResigned(seat), *judging.retire(table.play, seat)]


_SEAT_RULES: dict[type[Command], Callable[[Table, int], list[Event]]] = {
    c.Resign: _resign,
    c.Reclaim: timing.reclaim,
    c.RequestTakeback: takeback.request,
    c.AgreeTakeback: takeback.agree,
    c.DeclineTakeback: takeback.decline,
}
