"""`Game` is all that the server asks of any game, built in or installed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from domain.chance import Chance
from domain.events import EVENTS, Command, Event, Json
from domain.kit.lesson import Lesson
from domain.kit.parts import Coach, Mode, Onlooker, Option, Page, Position, Setting, Story
from domain.kit.workshop import Workshop
from domain.messages import Message, Refusal, SeatName, msg
from domain.result import ADJUDICATED, Result

State = TypeVar("State")

LEVELS = "easy", "medium", "hard", "expert"
UNSAID = Message("", {})
ENDINGS = {
    "score": msg("The highest score wins."),
    "last_left": msg("Everybody else has left the game."),
    ADJUDICATED: msg("An admin gave the result."),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[State]):
    """Every function must be pure. docs/contributors/kit.md describes each field."""

    name: str
    seats: Sequence[int]
    commands: Sequence[type[Command]]

    # These seven functions are the whole of a simple game.
    begin: Callable[[int], State] | None = None  # It is given the number of seats.
    to_move: Callable[[State], int | None] | None = None  # It returns None once the game is over.
    moves: Callable[[State], Sequence[Command]] | None = None
    decide: Callable[[State, Any, Chance], Iterable[Event]] | None = None
    evolve: Callable[[State, Event], State]  # It reads old events for ever, so it checks no rule.
    scores: Callable[[State], Sequence[int | None]] | None = None
    picture: Callable[[State, str], str] | None = None  # It is given a language.

    # Each of these takes the place of a function above, for a game that needs to know more.
    begin_with: Callable[[Setting], State] | None = None
    movers: Callable[[State], Sequence[int]] | None = None  # These seats move at the same time.
    moves_of: Callable[[State, int], Sequence[Command]] | None = None
    decide_for: Callable[[State, int, Any, Chance], Iterable[Event]] | None = None
    picture_for: Callable[[Any, Onlooker], str] | None = None

    # These say how it begins and ends.
    options: Mapping[str, Option] = field(default_factory=dict)
    modes: Mapping[str, Mode] = field(default_factory=dict)  # The first is the default.
    set_up: Callable[[State, Setting, Chance], Iterable[Event]] | None = None
    result: Callable[[State], Result | None] | None = None
    eliminated: Callable[[State], Sequence[int]] | None = None  # They are out, the earliest first.
    endings: Mapping[str, Message] = field(default_factory=dict)  # They word a result's reason.
    stalemates: Sequence[str] = ()  # These reasons mean that a game never came to its end.
    scores_add_up: bool = True  # If `scores` only show progress, tournaments keep none.
    revision: int = 1

    # These are its words.
    title: Message = UNSAID
    blurb: Message = UNSAID
    how_to_play: Sequence[Message] = ()
    sides: Sequence[Message] = ()  # They name the seats.
    colours: Sequence[str] = ()  # Charts draw the seats in these.
    score_title: Message = UNSAID
    prompt: Callable[[State, int], Message] | None = None  # It asks a seat for its move.
    label: Callable[[Any], Message] | None = None  # It words a move's button.
    tell: Callable[[Event, SeatName], Message | None] | None = None  # It words the history.
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    # A bot is given what its seat knows. One that searches first guesses the rest.
    bots: Mapping[str, Callable[[State, Random], Command | None]] = field(default_factory=dict)
    bots_for: Mapping[str, Callable[[State, int, Random], Command]] = field(default_factory=dict)
    # This bot is the expert. It must answer soon after the function that it is given says False.
    expert: Callable[[State, Random, Callable[[], bool]], Command | None] | None = None
    guess: Callable[[State, int, Random], State] | None = None

    # These let a large game do for itself what is otherwise done for it.
    judges_moves: bool = False  # `decide` refuses illegal moves, so `moves` may list only some.
    gains: Callable[[State], Sequence[int]] | None = None  # Each seat is about to score this.
    choices: Callable[[State], list[Json]] | None = None  # It lists moves, with more about each.
    luck: Callable[[Event], Sequence[Sequence[object]]] | None = None  # It lists an event's draws.
    mid_turn: Callable[[State], bool] | None = None  # The mover has begun, and has more to say.
    suppose_turn: Callable[[State, int], State] | None = None  # It gives the turn, for drafts.
    # It says why a standing order no longer does what it did when it was given.
    calls_off: Callable[[State, State, int, Sequence[Any]], Message | None] | None = None
    retire: Callable[[State, int], list[Event]] | None = None  # `result` must then place leavers.
    halt: Callable[[State], State] | None = None  # It is applied when a result is stored.
    side_of: Callable[[State, int], int] | None = None  # A team's seats share a side.
    schema_prefix: str | None = None  # The API's document puts it before each command's name.
    order: int = 100  # Lists of games put the lowest first.

    position: Position[State] | None = None
    story: Story | None = None
    coach: Coach[State] = field(default_factory=Coach)
    lessons: Sequence[Lesson] = ()
    workshop: Workshop | None = None
    page: Page | None = None

    installed: ClassVar[bool] = True

    def __post_init__(self) -> None:
        mode = Mode(msg("Standard"), (*self.seats,), sides=bool(self.sides))
        endings = ENDINGS | {reason: self.own(words) for reason, words in self.endings.items()}
        usual = {
            "title": self._own_or(self.title, self.own(msg(self.name.replace("_", " ").title()))),
            "blurb": self._own_or(self.blurb, UNSAID if self.result else ENDINGS["score"]),
            "score_title": self._own_or(self.score_title, msg("Points")),
            "how_to_play": [*map(self.own, self.how_to_play)],
            "sides": [*map(self.own, self.sides)],
            "options": {name: each.worded(self.own) for name, each in self.options.items()},
            "modes": _OrElse(self.modes or {"standard": mode}, mode),
            "endings": _OrElse(endings, msg("The game is over.")),
        }
        for name, value in usual.items():
            object.__setattr__(self, name, value)

    def own(self, words: Message | str) -> Message:
        """Mark words as this game's, so that no other's translation of the same English is used."""
        message = words if isinstance(words, Message) else Message("{text}", {"text": words})
        return replace(message, game=self.name)

    def _own_or(self, given: Message | None, usual: Message) -> Message:
        return self.own(given) if given and given != UNSAID else usual

    @cached_property
    def events(self) -> list[type[Event]]:
        return [kind for kind in EVENTS.values() if kind.stored_game == self.name]

    @cached_property
    def secret_events(self) -> list[type[Event]]:
        """List the events that have a `seen_by`. There is nothing else to declare."""
        return [kind for kind in self.events if kind.seen_by is not Event.seen_by]

    @property
    def has_secrets(self) -> bool:
        return bool(self.secret_events)

    @cached_property
    def edition(self) -> str:
        """Name the rules and events as they are now. Views made under another edition are old."""
        return f"{self.name} {self.revision}.{sum(kind.stored_version for kind in self.events)}"

    @property
    def first_opponent(self) -> str:
        """Return the level of bot to offer first: not `easy`, if that only moves at random."""
        return "easy" if "easy" in {*self.bots, *self.bots_for} else "medium"

    def as_stored(self, options: Json) -> Json:
        """Return what stored options mean, if the game has gained an option since."""
        unset = {name: each.unset for name, each in self.options.items() if each.unset is not None}
        return unset | options

    def as_new(self, options: Json) -> Json:
        """Return stored options for a new game, in which any newer option has its default."""
        return {name: self.options[name].default for name in self.as_stored({})} | options

    def first_state(self, setting: Setting) -> State:
        if self.begin:
            return self.begin(setting.seats)
        assert self.begin_with
        return self.begin_with(setting)

    def waiting_for(self, state: State) -> Sequence[int]:
        if self.movers:
            return self.movers(state)
        assert self.to_move
        return () if (seat := self.to_move(state)) is None else (seat,)

    def legal_moves(self, state: State, seat: int) -> Sequence[Command]:
        if self.moves_of:
            return self.moves_of(state, seat)
        assert self.moves
        return self.moves(state)

    def events_of(self, state: State, seat: int, move: Command, chance: Chance) -> Iterable[Event]:
        if self.decide_for:
            return self.decide_for(state, seat, move, chance)
        assert self.decide
        return self.decide(state, move, chance)

    def draw(self, shown: Any, onlooker: Onlooker) -> str:
        if self.picture_for:
            return self.picture_for(shown, onlooker)
        assert self.picture
        return self.picture(shown, onlooker.language)

    def require_installed(self) -> None:
        if not self.installed:
            raise Refusal(
                "game_missing", "The game {game} is not installed. Tell the host.", game=self.name
            )


AnyGame = Game[Any]


class _OrElse(dict[str, Any]):
    """A stored game may name a mode or an ending that its package has dropped, or is gone with."""

    def __init__(self, known: Mapping[str, object], otherwise: object) -> None:
        super().__init__(known)
        self._otherwise = otherwise

    def __missing__(self, name: str) -> object:
        return self._otherwise
