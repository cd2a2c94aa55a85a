"""These events are stored for any package's game, beside its own."""

from domain.events import Event


class PlayBegan(Event, name="play_began", version=1):
    seats: int


class MoveMade(Event, name="move_made", version=1):
    seat: int
    rolls: tuple[tuple[int, ...], ...]  # Each has a roll's dice, or a draw's places in its bag.


class SeatRetired(Event, name="seat_retired", version=1):
    seat: int
