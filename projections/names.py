"""What to call whoever sits in each seat."""

from collections.abc import Mapping

from domain.events import Json
from domain.words import Say, say
from projections.language import speak

BOT_LEVELS = {"easy": say("Easy bot"), "medium": say("Medium bot"), "hard": say("Hard bot")}
ERASED = say("Former player")


def seat_names(board: Json, players: Mapping[str, str], language: str) -> list[str]:
    names = [speak(_occupant(seat, players), language) for seat in board["seats"]]
    return [f"{name} {n + 1}" if names.count(name) > 1 else name for n, name in enumerate(names)]


def _occupant(seat: Json, players: Mapping[str, str]) -> Say | str:
    if seat["player"]:
        return players.get(seat["player"], ERASED)
    return BOT_LEVELS[seat["bot"]] if seat["bot"] else say("Free seat")
