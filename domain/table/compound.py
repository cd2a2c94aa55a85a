"""These commands stand for several of those in `commands.py`, and the log keeps their parts.

A record is checked by judging those parts again, so nothing here is a rule of play.
"""

from collections.abc import Sequence

from domain.events import Command, Json
from domain.log import Entry
from domain.table import commands as c
from domain.table.events import GameCreated


class Create(Command, type="create"):
    terms: GameCreated
    bots: Sequence[str] = ()
    challenged: Sequence[str] = ()


class Open(Command, type="open"):
    """The server opens a game with these seated, as for a tournament or a rematch."""

    terms: GameCreated
    occupants: Sequence[c.Join | c.AddBot]


class Fork(Command, type="fork"):
    """A new game plays on from a version of another game's entries."""

    terms: GameCreated
    entries: Sequence[Entry]
    version: int
    occupants: Sequence[c.Join | c.AddBot]


class Import(Command, type="import"):
    """A game that was played and judged elsewhere is kept as it is."""

    entries: Sequence[Entry]


class DeleteImport(Command, type="delete"):
    pass


class Sit(Command, type="sit"):
    invited: bool = False


class GiveSeat(Command, type="give_seat"):
    """The host gives away the seat held for `instead_of`, or an open one, or a declined one."""

    to: c.AddBot | c.Hold
    instead_of: str | None = None


class GiveCommands(Command, type="play"):
    """A player gives commands. Each is keyed by the request's field that holds it."""

    expected_version: int
    commands: dict[str, Json]
    seat: int | None = None


class AtVersion(Command, type="at_version"):
    """The server gives commands that it chose at a version. They lapse if the game has moved."""

    version: int
    commands: Sequence[tuple[Command, str | None, int | None]]  # Each has its player and seat.


class BotMove(Command, type="bot_move"):
    """A bot chose a move at a version. It lapses unless only moves at the same time came since."""

    version: int
    seat: int
    move: Command


class PlayOrder(Command, type="play_order"):
    """A standing order was found to stand at a version. It lapses if the game has moved."""

    version: int
    player: str
    seat: int
    commands: Sequence[Json]


class Part(Command, type="part"):
    """Whichever of two players is the other's guest leaves a game that has not begun."""

    blocker: str
    blocked: str


class Withdraw(Command, type="withdraw"):
    """A banned or erased player leaves the game, whatever stage it is at."""

    player: str
