"""A game ends with a result, which places its seats, and with an event that all rules must fold."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from domain.events import Event

ADJUDICATED = "adjudicated"  # This is the only reason for a result that is not a game's own.


class Result(Struct, frozen=True):
    places: tuple[int, ...]  # They are in seat order.
    winners: tuple[int, ...]
    reason: str

    @property
    def is_draw(self) -> bool:
        return len(self.places) > 1 and not self.winners


class GameFinished(Event, name="game_finished", version=1):
    places: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str


def rank(standing: Mapping[int, Any], retired: Sequence[int], reason: str) -> Result:
    """Place seats by their standing, lowest first, then those who left, the earliest lowest.

    Ties share a place, and the places that they cover are skipped: 1, 1, 3.
    """
    stayed = {seat: value for seat, value in standing.items() if seat not in retired}
    places = {seat: 1 + sum(v < value for v in stayed.values()) for seat, value in stayed.items()}
    places |= {seat: len(stayed) + n for n, seat in enumerate(reversed(retired), start=1)}
    winners = tuple(seat for seat in sorted(stayed) if places[seat] == 1)
    return Result(tuple(places[seat] for seat in sorted(places)), winners, reason)


def won_by(winner: int, seats: int, reason: str) -> Result:
    """Place one seat first, and all the others second."""
    return rank({seat: seat != winner for seat in range(seats)}, (), reason)


def drawn(seats: int, reason: str) -> Result:
    """Place every seat first, with no winner."""
    return Result((1,) * seats, (), reason)
