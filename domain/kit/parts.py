"""These are the values that a `Game` is given, and the optional parts that it may bring."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from markupsafe import Markup
from marshmallow import Schema

from domain.events import Command, Json
from domain.kit.forecaster import Forecaster
from domain.log import Entry
from domain.messages import Message

State = TypeVar("State")


class Mode(NamedTuple):
    title: Message
    seats: Sequence[int]
    team: int = 1  # A team has this many seats. Partners sit opposite each other.
    sides: bool = False  # Each seat plays differently, so a tournament shares them out.


class Option(NamedTuple):
    """An option is chosen for a game or a tournament, from a range or from titled names."""

    title: Message
    values: range | Mapping[str, Message]
    default: int | str
    unset: int | str | None = None  # It holds where a stored game lacks the option, if not default.
    apart: bool = False  # Statistics never mix games that differ in it.

    @property
    def titles(self) -> Mapping[int, int] | Mapping[str, Message]:
        return {n: n for n in self.values} if isinstance(self.values, range) else self.values

    def worded(self, own: Callable[[Message], Message]) -> "Option":
        values = self.values
        named = values if isinstance(values, range) else {k: own(v) for k, v in values.items()}
        return self._replace(title=own(self.title), values=named)


class Setting(NamedTuple):
    """A setting is all that was chosen before a game began."""

    seats: int
    options: Json  # It holds "mode" too.
    terrain: Json  # This is the board's data, in a game with a workshop.
    position: Json | None = None  # The game is to start from this given position.


class Onlooker(NamedTuple):
    """An onlooker is whoever a picture is drawn for."""

    seat: int | None  # It is None for a spectator.
    language: str
    say: Callable[[object], Markup]  # It translates a Message or names a SeatName, escaped.
    terrain: Json


class Note(NamedTuple):
    """A note is a line of the history, as ids. Its sentence is made on reading."""

    version: int
    kind: str
    facts: Json


class Scene(NamedTuple):
    """A scene is what a note's sentence may draw on."""

    seat: int  # This seat acted.
    seats: int
    options: Json
    terrain: Json


@dataclass(frozen=True, kw_only=True)
class Story:
    """A story makes the history's lines, for a game that wants other than one line a move."""

    notes: Callable[[Any, Sequence[Entry]], Iterable[Note]]  # It tells one command, from its state.
    tell: Callable[[Note, Scene], Message]
    foretell: Callable[[Note, Scene], Message | None]  # It words a move not yet made, or omits it.
    highlights: Sequence[str] = ()  # The latest notes of these kinds are shown on the board.


@dataclass(frozen=True, kw_only=True)
class Position(Generic[State]):
    """This gives the API's `position` a form of the game's own. Pictures are drawn from that."""

    view: Callable[[State], Json]
    schema: Schema  # It describes the view in the API's document.
    given: Schema | None = None  # It checks a position from which a game is to start.
    likeness: Callable[[State], object] | None = None  # Any copy of a position has the same one.


@dataclass(frozen=True, kw_only=True)
class Coach(Generic[State]):
    """A coach gives a game sharper reviews than random playouts do, and its daily solo."""

    forecaster: Forecaster[State] | None = None
    # It says how the second move, which is the better, differs from the first.
    contrast: Callable[[State, Command, Command], Message | None] | None = None
    solve: Callable[[State], list[Command] | None] | None = None  # It finds a win in a solo.


class Page(NamedTuple):
    """A game's own templates and scripts are in `page/`, in the folder of a Python package."""

    package: str
    art: object = None  # Its templates reach this as `art_of(NAME)`.
