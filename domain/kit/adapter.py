"""Turn the little that a package supplies into all that the server asks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

import msgspec
from marshmallow import Schema, fields
from msgspec import Struct
from msgspec.structs import replace

from domain.chance import Chance, DiceAhead
from domain.declarations import command_schemas
from domain.events import EVENTS, Command, Event, Json, plain
from domain.kit.events import MoveMade, PlayBegan, SeatRetired
from domain.log import Entry
from domain.messages import Message, Refusal, SeatName, msg, sentences
from domain.result import Result, rank
from domain.rules import Bot, Mode, Note, Package, Rules, Scene
from domain.schemas import one_of

State = TypeVar("State")
T = TypeVar("T")

_ENDINGS = {
    "score": msg("The highest score wins."),
    "last_left": msg("Everybody else has left the game."),
}


def plain_label(command: Command) -> Message:
    name = msg(command.type.replace("_", " ").capitalize())
    values = list(vars(command).values())
    return msg("{move}: {values}", move=name, values=values) if values else name


class PlainOptionsSchema(Schema):
    mode = one_of(["standard"], load_default="standard")


class PlainStateSchema(Schema):
    state = fields.Dict(required=True, metadata={"description": "The game's own state."})
    scores = fields.List(fields.Integer(), required=True)
    moves = fields.List(fields.Dict(), required=True, metadata={"description": "The legal moves."})


class Play(Struct, frozen=True):
    state: Any  # This is the package's own state.
    seats: int
    mover: int | None = None  # This seat made the last move.
    retired: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State]):
    """This declares a game in which one seat moves at a time, and the highest score wins."""

    name: str
    seats: Sequence[int]
    commands: Sequence[type[Command]]
    begin: Callable[[int], State]  # It is given the number of seats.
    to_move: Callable[[State], int | None]  # It returns None once the game is over.
    moves: Callable[[State], Sequence[Command]]  # It lists every legal move.
    decide: Callable[[State, Any, Chance], Iterable[Event]]  # It is given only a legal move.
    evolve: Callable[[State, Event], State]
    scores: Callable[[State], Sequence[int]]
    picture: Callable[[State, str], str]  # It draws an <svg> with a viewBox, in a language.

    title: Message | None = None
    blurb: Message | None = None
    how_to_play: Sequence[Message] = ()
    label: Callable[[Any], Message] = plain_label  # It words a move's button.
    tell: Callable[[Event, SeatName], Message | None] | None = None  # It words the history.
    bots: Mapping[str, Callable[[State, Random], Command]] = field(default_factory=dict)
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    revision: int = 1

    @property
    def rules(self) -> Rules[Play]:
        own = _Adapter(self)
        if unknown := self.bots.keys() - {"easy", "medium", "hard"}:
            raise ValueError(f"a bot is easy, medium or hard, not {min(unknown)}")
        return Rules(
            name=self.name,
            title=self.title or msg(self.name.title()),
            blurb=self.blurb or _ENDINGS["score"],
            modes={"standard": Mode(msg("Standard"), tuple(self.seats))},
            terrains={},
            package=Package(own.picture, own.label, self.how_to_play, self.translations),
            options=PlainOptionsSchema(),
            position=None,
            commands=command_schemas(*self.commands, prefix=self.name.title()),
            check_terrain=_require_none,
            initial=lambda *_: Play(self.begin(min(self.seats)), min(self.seats)),
            evolve=own.evolve,
            view=own.view,
            view_schema=PlainStateSchema(),
            luck=lambda event: event.rolls if isinstance(event, MoveMade) else (),
            mid_turn=lambda play: play.seats > 1 and own.waiting_for(play) == [play.mover],
            notes=own.notes,
            tell=own.tell,
            foretell=lambda note, _: own.label(note.facts["move"]),
            score_title=msg("Points"),
            scores=lambda play: list(self.scores(play.state)),
            endings=_ENDINGS,
            revision=self.revision,
            terrain=lambda _: {},
            start=lambda play, seats, *_: [PlayBegan(seats)],
            decide=own.decide,
            retire=lambda play, seat: [SeatRetired(seat)],
            waiting_for=own.waiting_for,
            suppose_turn=None,
            result=own.result,
            choices=lambda play: [{"command": each.as_json()} for each in self.moves(play.state)],
            bots=own.bots(),
        )


class _Adapter:
    def __init__(self, game: Game[Any]) -> None:
        self._game, self._commands = game, {each.type: each for each in game.commands}

    def evolve(self, play: Play, event: Event) -> Play:
        match event:
            case PlayBegan(seats):
                return Play(self._game.begin(seats), seats)
            case MoveMade(seat):
                return replace(play, mover=seat)
            case SeatRetired(seat):
                return replace(play, retired=(*play.retired, seat))
        if not self._is_own(event):
            return play
        return replace(play, state=self._game.evolve(play.state, event))

    def decide(self, play: Play, seat: int, command: Command, chance: Chance) -> Iterator[Event]:
        if command not in self._game.moves(play.state):
            raise Refusal("illegal_move", "That move is not possible now.")
        watched = _WatchedChance(chance)
        try:
            events = list(self._game.decide(play.state, command, watched))
        except DiceAhead:
            yield MoveMade(seat, ())  # This lets a preview or a hint name the move.
            raise
        if strange := [event for event in events if not self._is_own(event)]:
            raise TypeError(f"{strange[0].stored_name} is not an event of {self._game.name}")
        yield from (MoveMade(seat, tuple(watched.rolls)), *events)

    def waiting_for(self, play: Play) -> list[int]:
        seat = self._game.to_move(play.state)
        return [] if seat is None else [seat]

    def result(self, play: Play) -> Result | None:
        over = not self.waiting_for(play)
        if not over and len(play.retired) < max(1, play.seats - 1):
            return None
        standing = {seat: -score for seat, score in enumerate(self._game.scores(play.state))}
        return rank(standing, play.retired, "score" if over else "last_left")

    def view(self, play: Play) -> Json:
        moves = self._game.moves(play.state) if self.waiting_for(play) else ()
        return {
            "state": plain(play.state),
            "scores": list(self._game.scores(play.state)),
            "moves": [each.as_json() for each in moves],
        }

    def picture(self, position: Json, language: str) -> str:
        kind = type(self._game.begin(min(self._game.seats)))
        return self._game.picture(msgspec.convert(position["state"], kind), language)

    def label(self, command: Json) -> Message:
        return self._game.label(msgspec.convert(command, self._commands[command["type"]]))

    def notes(self, entries: Sequence[Entry]) -> Iterator[Note]:
        """Yield one line for each move, whose sentence tells its events."""
        first = entries[0]
        if first.cause and isinstance(first.event, MoveMade):
            own = (entry.event for entry in entries if self._is_own(entry.event))
            events = [[event.stored_name, plain(event)] for event in own]
            yield Note(entries[-1].version, "move", {"move": first.cause.command, "events": events})

    def tell(self, note: Note, scene: Scene) -> Message:
        player, tell = SeatName(scene.seat), self._game.tell
        events = (msgspec.convert(data, EVENTS[name]) for name, data in note.facts["events"])
        told = [words for event in events if tell and (words := tell(event, player))]
        if told:
            return sentences(*told)
        return msg("{player}: {move}", player=player, move=self.label(note.facts["move"]))

    def bots(self) -> dict[str, Bot[Play]]:
        game = self._game

        def move(level: str, play: Play, random: Random) -> Command:
            if level in game.bots:
                return game.bots[level](play.state, random)
            return random.choice(game.moves(play.state))

        levels = ["easy", *(level for level in ("medium", "hard") if level in game.bots)]
        return {level: partial(move, level) for level in levels}

    def _is_own(self, event: Event) -> bool:
        return event.stored_name.startswith(f"{self._game.name}.")


class _WatchedChance:
    """This notes each roll, so that a record can be judged again and no takeback undoes one."""

    def __init__(self, chance: Chance) -> None:
        self._chance, self.rolls = chance, list[tuple[int, ...]]()

    def roll(self, dice: int) -> tuple[int, ...]:
        self.rolls.append(self._chance.roll(dice))
        return self.rolls[-1]

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        self.rolls.append(self._chance.draw(range(len(bag)), count))
        return tuple(bag[place] for place in self.rolls[-1])


def _require_none(terrain: Json) -> None:
    if terrain:
        raise ValueError("this game has none")
