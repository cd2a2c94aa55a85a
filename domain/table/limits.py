"""Limit what players can repeat at a table. No limit is on a move, so every game can end.

They are no rules of the game: a record that goes beyond them is still judged to be right.
"""

from domain.events import Command
from domain.messages import Refusal
from domain.table import commands as c
from domain.table.state import Table

LONG_GAME = 12_000  # A record holds this many events, and all that it can take to play on.
MOST_REFUSED_TAKEBACKS = 100  # This is for one seat.
MOST_DEPARTURES = 20  # This is for one player.
MOST_SEATING = 1000  # This many events may come before the start.


def require_room(table: Table, seat: int | None, command: Command) -> None:
    match command:
        case c.RequestTakeback() | c.Reclaim() if table.version >= LONG_GAME:
            raise Refusal("too_many_requests", "This game is so long that only moves are taken.")
        case c.RequestTakeback() if table.asked.get(seat or 0, 0) >= MOST_REFUSED_TAKEBACKS:
            raise Refusal("too_many_requests", "You have asked for too many takebacks.")
        case c.Join(player) if table.status == "open" and not table.seats_of(player):
            if table.departures.get(player, 0) >= MOST_DEPARTURES:
                raise Refusal("too_many_requests", "You have left this game too often.")
            if table.version >= MOST_SEATING:
                raise Refusal("too_many_requests", "Too many have come and gone. Open a new game.")
