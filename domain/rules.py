"""All that the server asks of a game. For a package, `domain.kit` fills most of it in."""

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
"""Chooses for the seat that is waited for. None means that it has no legal move."""


class Mode(NamedTuple):
    title: Message
    seats: Sequence[int]
    team: int = 1  # seats to a team. Partners sit opposite each other
    sides: bool = False  # each seat plays differently, so a tournament shares them out


class Note(NamedTuple):
    """A line of the history, as ids: the sentence is made on reading."""

    version: int
    kind: str
    facts: Json


class Scene(NamedTuple):
    """What a sentence needs besides its note."""

    seat: int  # that acted
    seats: int
    options: Json
    terrain: Json


class Appraisal(NamedTuple):
    """A move, weighed in the unit of the game's score, or else in its `appraisal_unit`."""

    gain: float  # what it achieved
    loss: float  # how much better `better` looks; 0 if it was as good
    better: Command  # what the strongest bot would have done


class Package(NamedTuple):
    """What a built-in game has in its own picture, templates and translations."""

    picture: Callable[[Json, str], str]  # of a position, in a language
    label: Callable[[Json], Message]  # of a command, for its button
    how_to_play: Sequence[Message]
    translations: Mapping[str, Mapping[str, str]]  # by language
    installed: bool = True


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State]):
    name: str
    title: Message
    blurb: Message
    modes: Mapping[str, Mode]  # the first is the default
    terrains: Mapping[str, Mapping[str, Message]]  # the options that choose a board, with values
    lessons: Sequence[Lesson] = ()
    order: int = 100  # in lists of games, lowest first
    seat_titles: Sequence[Message] = ()  # where seats are sides
    workshop: Workshop | None = None  # where players can make boards
    package: Package | None = None  # none for a built-in game

    # What comes from outside.
    options: Schema  # loads at least "mode"
    position: Schema | None  # none if it can't start from a given one
    commands: Mapping[str, Schema]  # They are keyed by type, as `command_schemas` gives them.

    check_terrain: Callable[[Json], None]  # of an imported record; raises ValueError

    # What happened. These read old events for ever, so they check no rule and roll no die.
    initial: Callable[[Json, Json], State]  # from the options and the terrain
    evolve: Callable[[State, Event], State]
    view: Callable[[State], Json]
    view_schema: Schema  # describes that in the API's document
    luck: Callable[[Event], Sequence[Sequence[object]]]  # each roll or draw in an event, in order
    mid_turn: Callable[[State], bool]  # the seat to act has begun its turn, and has more to say
    notes: Callable[[Sequence[Entry]], Iterable[Note]]  # of one command
    tell: Callable[[Note, Scene], Message]
    foretell: Callable[[Note, Scene], Message | None]  # of a move not yet made; None leaves it out
    highlights: Sequence[str] = ()  # the kinds of note whose latest are shown on the board
    score_title: Message
    scores: Callable[[State], Sequence[int | None]]  # by seat, for the chart of a game
    endings: Mapping[str, Message]  # a result's reason, in words
    stalemates: Sequence[str] = ()  # the reasons given to a game that never came to its end

    # What may happen. These may be corrected; raise `revision` when they are.
    revision: int
    terrain: Callable[[Json], Json]  # the track or map that the options ask for
    start: Callable[[State, int, Json | None, Chance], list[Event]]  # seats, any given position
    decide: Callable[[State, int, Command, Chance], Iterable[Event]]  # yield, if it rolls dice
    retire: Callable[[State, int], list[Event]]
    waiting_for: Callable[[State], Sequence[int]]
    suppose_turn: Callable[[State, int], State] | None  # as if that seat were to move, for drafts
    result: Callable[[State], Result | None]
    choices: Callable[[State], list[Json]]  # legal moves, to help compose one; always bounded
    bots: Mapping[str, Bot[State]]  # the weakest first
    likeness: Callable[[State], object] | None = None  # what any copy of a position has too
    side_of: Callable[[State, int], int] | None = None  # shared by the seats of a team
    appraise: Callable[[State, Command], Appraisal | None] | None = None  # for reviews
    appraisal_unit: Message | None = None  # where that is not the score's
    solve: Callable[[State], list[Command] | None] | None = None  # a win, where there is a solo

    @property
    def skin(self) -> str:
        """The folder of its templates and scripts."""
        return "plain" if self.package else self.name

    def tournament_mode(self, options: Json, board: OwnBoard | None) -> Mode:
        """With only the sizes of table that have an opponent, and room on the board."""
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
