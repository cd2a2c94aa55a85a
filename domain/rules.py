"""`Rules` is all that the server asks of a game. `domain.kit` fills in most of a package's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from marshmallow import Schema

from domain.chance import Chance
from domain.events import Command, Event, Json
from domain.lesson import Lesson
from domain.log import Entry
from domain.messages import Message, Refusal, msg
from domain.result import ADJUDICATED, Result
from domain.workshop import OwnBoard, Workshop

State = TypeVar("State")

Bot = Callable[[State, Random], Command | None]
"""A bot chooses for the seat that is waited for. It returns None if it has no legal move."""


class Mode(NamedTuple):
    title: Message
    seats: Sequence[int]
    team: int = 1  # A team has this many seats. Partners sit opposite each other.
    sides: bool = False  # Each seat plays differently, so a tournament shares them out.


class Note(NamedTuple):
    """A note is a line of the history, as ids. Its sentence is made on reading."""

    version: int
    kind: str
    facts: Json


class Scene(NamedTuple):
    seat: int  # This seat acted.
    seats: int
    options: Json
    terrain: Json


class Appraisal(NamedTuple):
    """An appraisal weighs a move in the unit of the game's score, or in its `appraisal_unit`."""

    gain: float  # The move achieved this much.
    loss: float  # `better` looks this much better. It is 0 if the move was as good.
    better: Command  # The strongest bot would have done this.


class Package(NamedTuple):
    """A package supplies what a built-in game has in its picture, templates and translations."""

    picture: Callable[[Json, str], str]  # It draws a position in a language.
    label: Callable[[Json], Message]  # It words a command's button.
    how_to_play: Sequence[Message]
    translations: Mapping[str, Mapping[str, str]]  # They are keyed by language.
    installed: bool = True


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State]):
    name: str
    title: Message
    blurb: Message
    modes: Mapping[str, Mode]  # The first is the default.
    terrains: Mapping[str, Mapping[str, Message]]  # These options choose a board by these values.
    lessons: Sequence[Lesson] = ()
    order: int = 100  # Lists of games put the lowest first.
    seat_titles: Sequence[Message] = ()  # They are given where seats are sides.
    workshop: Workshop | None = None  # It lets players make boards.
    package: Package | None = None  # A built-in game has none.

    # These check what comes from outside.
    options: Schema  # It loads at least "mode".
    position: Schema | None  # It is None if the game can't start from a given position.
    commands: Mapping[str, Schema]  # They are keyed by type, as `command_schemas` gives them.

    check_terrain: Callable[[Json], None]  # It raises a ValueError for an imported record's fault.

    # These tell what happened. They read old events for ever, so check no rule and roll no die.
    initial: Callable[[Json, Json], State]  # It is given the options and the terrain.
    evolve: Callable[[State, Event], State]
    view: Callable[[State], Json]
    view_schema: Schema  # It describes the view in the API's document.
    luck: Callable[[Event], Sequence[Sequence[object]]]  # It lists rolls and draws, in order.
    mid_turn: Callable[[State], bool]  # The seat to act has begun its turn, and has more to say.
    notes: Callable[[Sequence[Entry]], Iterable[Note]]  # It is given one command's entries.
    tell: Callable[[Note, Scene], Message]
    foretell: Callable[[Note, Scene], Message | None]  # It words a move not yet made, or omits it.
    highlights: Sequence[str] = ()  # The latest notes of these kinds are shown on the board.
    score_title: Message
    scores: Callable[[State], Sequence[int | None]]  # They are in seat order, for a game's chart.
    endings: Mapping[str, Message]  # They put each reason for a result into words.
    stalemates: Sequence[str] = ()  # These reasons mean that a game never came to its end.

    # These judge what may happen. Raise `revision` whenever they are corrected.
    revision: int
    terrain: Callable[[Json], Json]  # It returns the track or map that the options ask for.
    start: Callable[[State, int, Json | None, Chance], list[Event]]  # It gets seats and position.
    decide: Callable[[State, int, Command, Chance], Iterable[Event]]  # Yield, if it rolls dice.
    retire: Callable[[State, int], list[Event]]
    waiting_for: Callable[[State], Sequence[int]]
    suppose_turn: Callable[[State, int], State] | None  # It gives a seat the turn, for drafts.
    result: Callable[[State], Result | None]
    choices: Callable[[State], list[Json]]  # It lists legal moves to pick from, always bounded.
    bots: Mapping[str, Bot[State]]  # The weakest comes first.
    likeness: Callable[[State], object] | None = None  # Any copy of a position has the same one.
    side_of: Callable[[State, int], int] | None = None  # A team's seats share a side.
    appraise: Callable[[State, Command], Appraisal | None] | None = None  # Reviews use it.
    appraisal_unit: Message | None = None  # It is given where the unit is not the score's.
    solve: Callable[[State], list[Command] | None] | None = None  # It finds a win in a solo.

    @property
    def skin(self) -> str:
        """Return the folder of the game's templates and scripts."""
        return "plain" if self.package else self.name

    def tournament_mode(self, options: Json, board: OwnBoard | None) -> Mode:
        """Return the mode with only the table sizes that have an opponent and fit the board."""
        mode = self.modes[options["mode"]]
        fits = self.workshop.room(options, board.data) if board and self.workshop else inf
        return mode._replace(seats=[seats for seats in mode.seats if 1 < seats <= fits])

    @property
    def installed(self) -> bool:
        return not self.package or self.package.installed

    def require_installed(self) -> None:
        if not self.installed:
            raise Refusal(
                "game_missing", "The game {game} is not installed. Tell the host.", game=self.name
            )

    def ending(self, reason: str) -> Message:
        return msg("An admin gave the result.") if reason == ADJUDICATED else self.endings[reason]


AnyRules = Rules[Any]
