"""What to call whoever sits in each seat."""

from collections.abc import Mapping, Sequence

from domain.events import Json
from domain.messages import Message, msg
from projections.language import localize

BOT_LEVELS = {"easy": msg("Easy bot"), "medium": msg("Medium bot"), "hard": msg("Hard bot")}
ERASED = msg("Former player")


def seat_names(board: Json, players: Mapping[str, str], language: str) -> list[str]:
    names = [localize(_occupant(seat, players), language) for seat in board["seats"]]
    return [f"{name} {n + 1}" if names.count(name) > 1 else name for n, name in enumerate(names)]


def names_then(
    line: Json, names: Sequence[str], players: Mapping[str, str], language: str
) -> Sequence[str]:
    """The seats' names for one line of the history, whose player may since have been replaced."""
    if "was" not in line:
        return names
    earlier = localize(players.get(line["was"], ERASED), language)
    return [earlier if seat == line["seat"] else name for seat, name in enumerate(names)]


def _occupant(seat: Json, players: Mapping[str, str]) -> Message | str:
    if seat["player"]:
        return players.get(seat["player"], ERASED)
    return BOT_LEVELS[seat["bot"]] if seat["bot"] else msg("Free seat")
