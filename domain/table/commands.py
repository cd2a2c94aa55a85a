"""What can be asked at any table."""

from typing import Any

from domain.events import Command
from domain.shapes import CommandShape, load, type_of
from domain.table.game import Game
from domain.words import invalid, say


class Join(Command, type="join"):
    player: str


class AddBot(Command, type="add_bot"):
    level: str


class Resign(Command, type="resign"):
    pass


class ResignShape(CommandShape):
    makes = Resign
    type = type_of(Resign)


SEAT_COMMANDS: list[CommandShape] = [ResignShape()]


def read_command(game: Game[Any], data: object, field: str) -> Command:
    """Check a command that a seat sent: the game's own, or one that all games share."""
    shapes = {shape.makes.type: shape for shape in [*game.commands, *SEAT_COMMANDS]}
    kind = data.get("type") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in shapes:
        raise invalid(f"{field}.type", say("Must be one of: {choices}.", choices=list(shapes)))
    command: Command = load(shapes[kind], data, field)
    return command
