from typing import Literal

from msgspec import Struct

from domain.events import EVENTS, Event, Json
from domain.result import GameFinished as GameFinished  # noqa: PLC0414
from domain.table.clock import ClockTerms


class Fixture(Struct, frozen=True):
    """A fixture is a game's place in a tournament."""

    id: str
    round: int
    table: int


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
    clock: ClockTerms | None = None
    imported: Literal["verified", "unverified"] | None = None
    forked_from: tuple[str, int] | None = None  # It names a game, and a version of it.
    daily: str | None = None  # The game has this date's deal.
    tournament: Fixture | None = None
    guests: tuple[str, ...] | None = None  # A rematch holds its seats for these players.
    rated: bool = True  # False makes the game casual.


class SeatTaken(Event, name="seat_taken", version=1):
    seat: int
    player: str


class SeatHeld(Event, name="seat_held", version=1):
    """A player is challenged."""

    player: str


class SeatDeclined(Event, name="seat_declined", version=1):
    """The seat stays held, until the creator says who is to have it."""

    player: str


class SeatReleased(Event, name="seat_released", version=1):
    player: str


class BotSeated(Event, name="bot_seated", version=1):
    seat: int
    level: str


class SeatsDrawn(Event, name="seats_drawn", version=1):
    order: tuple[int, ...]  # Each seat's occupant sat at this place before the draw.


class GameStarted(Event, name="game_started", version=1):
    pass


class SeatResigned(Event, name="seat_resigned", version=1):
    seat: int


class SeatLeft(Event, name="seat_left", version=1):
    seat: int


class GameCancelled(Event, name="game_cancelled", version=1):
    pass


class GameDeleted(Event, name="game_deleted", version=1):
    """An imported game was deleted, and is shown to nobody."""


class ClocksSet(Event, name="clocks_set", version=1):
    banks: tuple[int, ...]  # Each seat has this many milliseconds.
    running: tuple[int, ...]
    earned: tuple[int, ...] = ()  # Each seat's increments so far are kept for a takeback to undo.


class SeatTimedOut(Event, name="seat_timed_out", version=1):
    seat: int
    level: str  # A bot of this level stands in.


class SeatForfeited(Event, name="seat_forfeited", version=1):
    seat: int


class RanOutTogether(Event, name="ran_out_together", version=1):
    """These seats' time ran out at the same moment. Each forfeits, and they share a place."""

    seats: tuple[int, ...]


class SeatReclaimed(Event, name="seat_reclaimed", version=1):
    seat: int


class TakebackRequested(Event, name="takeback_requested", version=1):
    seat: int
    to: int


class TakebackAgreed(Event, name="takeback_agreed", version=1):
    seat: int


class TakebackDeclined(Event, name="takeback_declined", version=1):
    seat: int


class TakenBack(Event, name="taken_back", version=1):
    seat: int
    to: int  # This version's position stands again.


class GameAdjudicated(Event, name="game_adjudicated", version=1):
    """An admin gives the result that follows, in place of any before."""


class SeatDisqualified(Event, name="seat_disqualified", version=1):
    seat: int


class SeatSubstituted(Event, name="seat_substituted", version=1):
    seat: int
    player: str
    was: str | None


class ClocksExtended(Event, name="clocks_extended", version=1):
    seconds: int


class ClocksPaused(Event, name="clocks_paused", version=1):
    pass


class ClocksResumed(Event, name="clocks_resumed", version=1):
    pass


class GameHidden(Event, name="game_hidden", version=1):
    hidden: bool  # It is false when a moderator shows the game again.


class GameStruck(Event, name="game_struck", version=1):
    """A moderator took the result out of the ratings, or put it back."""

    struck: bool


class GameVisibilitySet(Event, name="game_visibility_set", version=1):
    """The game follows its tournament, which was made private, public, hidden or visible."""

    visibility: Literal["public", "private"]
    hidden: bool


TABLE_EVENTS = {GameFinished, *(kind for kind in EVENTS.values() if kind.__module__ == __name__)}
