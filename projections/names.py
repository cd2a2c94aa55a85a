"""Name whoever sits in each seat."""

from collections.abc import Collection, Mapping

from domain.messages import Message, msg
from domain.table.state import Seat
from projections.language import localize
from projections.overview import GameOverview

BOT_LEVELS = {
    "easy": msg("Easy bot"),
    "medium": msg("Medium bot"),
    "hard": msg("Hard bot"),
    "expert": msg("Expert bot"),
}
ERASED = msg("Former player")


def marked(name: str, is_bot: bool) -> str:
    """Return a name as people read it, with a mark if a program plays the account."""
    return f"{name} [BOT]" if is_bot else name


class Directory(dict[str, str]):
    """A directory maps players to their names, and knows which of them are programs."""

    def __init__(self, names: Mapping[str, str], bots: Collection[str]) -> None:
        super().__init__(names)
        self.bots = bots

    def marked(self) -> "Directory":
        return Directory({key: marked(name, key in self.bots) for key, name in self.items()}, ())


def seat_names(overview: GameOverview, players: Mapping[str, str], language: str) -> list[str]:
    names = [localize(_occupant(seat, players), language) for seat in overview.seats]
    return [f"{name} {n + 1}" if names.count(name) > 1 else name for n, name in enumerate(names)]


def _occupant(seat: Seat, players: Mapping[str, str]) -> Message | str:
    if seat.player:
        return players.get(seat.player, ERASED)
    return BOT_LEVELS[seat.bot] if seat.bot else msg("Free seat")
