"""These commands can be given at any table."""

from collections.abc import Sequence
from typing import Literal, get_args

from domain.declarations import command_schemas
from domain.events import Command, Json
from domain.kit.game import AnyGame
from domain.messages import not_one_of
from domain.play.schemas import commands_of
from domain.schemas import load


class Join(Command, type="join"):
    player: str


class AddBot(Command, type="add_bot"):
    level: str


class Leave(Command, type="leave"):
    player: str


class Hold(Command, type="hold"):
    player: str


class Decline(Command, type="decline"):
    player: str


class Release(Command, type="release"):
    player: str


class Cancel(Command, type="cancel"):
    pass


Seating = Join | AddBot | Leave | Hold | Decline | Release | Cancel


class TimeOut(Command, type="time_out"):
    along_with: tuple[int, ...] | None = None  # These seats ran out at that moment too, and follow.


class Adjudicate(Command, type="adjudicate"):
    places: tuple[int, ...]


class Disqualify(Command, type="disqualify"):
    seat: int


class Substitute(Command, type="substitute"):
    seat: int
    player: str


class ExtendClocks(Command, type="extend_clocks"):
    seconds: int


class PauseClocks(Command, type="pause_clocks"):
    paused: bool


class CallOff(Command, type="call_off"):
    pass


class SetVisibility(Command, type="set_visibility"):
    visibility: Literal["public", "private"]
    hidden: bool


Ruling = Adjudicate | CallOff | Disqualify | Substitute | ExtendClocks | PauseClocks | SetVisibility


class Hide(Command, type="hide"):
    """A moderator hides the game from the public, or shows it again."""

    hidden: bool


class Strike(Command, type="strike"):
    """A moderator takes the game's result out of the ratings, or puts it back."""

    struck: bool


class Resign(Command, type="resign"):
    pass


class Reclaim(Command, type="reclaim"):
    pass


class RequestTakeback(Command, type="request_takeback"):
    pass


class AgreeTakeback(Command, type="agree_takeback"):
    pass


class DeclineTakeback(Command, type="decline_takeback"):
    pass


SEAT_COMMANDS = command_schemas(Resign, Reclaim, RequestTakeback, AgreeTakeback, DeclineTakeback)


# No request's body holds these commands. A route or a worker gives them.
_UNLISTED: list[type[Command]] = [*get_args(Seating), TimeOut, Hide, Strike, *get_args(Ruling)]
SERVER_COMMANDS = {command.type: command for command in _UNLISTED}


def is_move(command: Command) -> bool:
    return command.type not in SEAT_COMMANDS


def read_command(rules: AnyGame, data: object, field: str) -> Command:
    """Check a command that a seat sent: the game's own, or one that all games share."""
    schemas = commands_of(rules) | SEAT_COMMANDS
    kind = data.get("type") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in schemas:
        raise not_one_of(f"{field}.type", schemas)
    command: Command = load(schemas[kind], data, field)
    return command


def read_moves(rules: AnyGame, given: Sequence[Json]) -> list[Command]:
    """Read a request's `commands`, and refuse any that is the table's and not the game's."""
    moves = [read_command(rules, each, f"commands.{n}") for n, each in enumerate(given)]
    for n, move in enumerate(moves):
        if not is_move(move):
            raise not_one_of(f"commands.{n}.type", commands_of(rules))
    return moves
