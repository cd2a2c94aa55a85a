"""What happens at any table."""

from typing import Literal

from domain.events import Event, Json


class GameCreated(Event, name="game_created", version=1):
    game: str
    revision: int
    options: Json
    seats: int
    terrain: Json
    host: str | None = None
    hot_seat: bool = False
    visibility: Literal["public", "private"] = "public"
    shuffle_seats: bool = False
    position: Json | None = None


class SeatTaken(Event, name="seat_taken", version=1):
    seat: int
    player: str


class BotSeated(Event, name="bot_seated", version=1):
    seat: int
    level: str


class SeatsDrawn(Event, name="seats_drawn", version=1):
    order: tuple[int, ...]  # for each seat, where its occupant sat before the draw


class GameStarted(Event, name="game_started", version=1):
    pass


class SeatResigned(Event, name="seat_resigned", version=1):
    seat: int


class GameFinished(Event, name="game_finished", version=1):
    places: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
