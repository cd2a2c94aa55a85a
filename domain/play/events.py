"""These events are stored beside a game's own, unless its own hold all its `luck`."""

from domain.events import Event

Draws = tuple[tuple[int, ...], ...]  # Each has a roll's dice, or a draw's places in its bag.


class PlayBegan(Event, name="play_began", version=1):
    seats: int


class MoveMade(Event, name="move_made", version=1):
    seat: int
    rolls: Draws


class SeatRetired(Event, name="seat_retired", version=1):
    seat: int


class SecretsKept(Event, name="secrets_kept", version=1):
    """The game has secrets. This says so even while its package is missing."""


class SecretMoveMade(Event, name="secret_move_made", version=1):
    """A move caused a secret event, so only its seat may see its command."""

    seat: int


class DrawsNoted(Event, name="draws_noted", version=1):
    """These are a set-up's draws or, in a game with secrets, a move's.

    There nobody sees them, since even a public card's place in its bag tells what else was in it.
    """

    rolls: Draws

    def seen_by(self) -> set[int]:
        return set()
