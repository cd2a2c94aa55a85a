"""Ask a game for the events of its set-up, of a move and of a resignation."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from domain.chance import Chance, DiceAhead, NoChance
from domain.events import Command, Event, Json
from domain.messages import Refusal
from domain.play import events as e
from domain.play.sight import Sight
from domain.play.state import Play

T = TypeVar("T")


def start(play: Play, chance: Chance) -> list[Event]:
    rules, watched = play.rules, _WatchedChance(chance)
    if rules.luck:
        return [*rules.set_up(play.state, play.setting, chance)] if rules.set_up else []
    own = _own(play, rules.set_up(play.state, play.setting, watched) if rules.set_up else ())
    secrets = [e.SecretsKept()] if play.secret else []
    return [e.PlayBegan(play.setting.seats), *secrets, *watched.noted(), *own]


def decide(play: Play, seat: int, move: Command, chance: Chance) -> Iterable[Event]:
    """Judge a move by what its seat knows, so that a refusal tells it nothing new."""
    rules = play.rules
    if (play.foreseen or not rules.judges_moves) and move not in legal_moves(play, seat):
        raise Refusal("illegal_move", "That move is not possible now.")
    if rules.luck and not play.foreseen:
        return rules.events_of(play.state, seat, move, chance)
    return _noted_move(play, seat, move, chance)


def retire(play: Play, seat: int) -> list[Event]:
    return play.rules.retire(play.state, seat) if play.rules.retire else [e.SeatRetired(seat)]


def legal_moves(play: Play, seat: int) -> Sequence[Command]:
    if play.foreseen:
        return play.foreseen.moves
    return play.rules.legal_moves(play.seen(Sight(seat)), seat)


def choices(play: Play, seat: int) -> list[Json]:
    if play.rules.choices and not play.foreseen:
        return play.rules.choices(play.seen(Sight(seat)))
    return [{"command": move.as_json()} for move in legal_moves(play, seat)]


def luck(play: Play, event: Event) -> Sequence[Sequence[object]]:
    """Return the rolls and draws that an event holds, in order."""
    if play.rules.luck:
        return play.rules.luck(event)
    return event.rolls if isinstance(event, e.MoveMade | e.DrawsNoted) else ()


def _noted_move(play: Play, seat: int, move: Command, chance: Chance) -> Iterator[Event]:
    watched = _WatchedChance(chance)
    try:
        # Any outcome may rest on a secret or a move to come, so a preview stops as at a roll.
        if play.foreseen or (play.secret and isinstance(chance, NoChance)):
            raise DiceAhead
        own = _own(play, play.rules.events_of(play.state, seat, move, watched))
    except DiceAhead:
        yield e.MoveMade(seat, ())  # This lets a preview or a hint name the move.
        raise
    except Refusal as refusal:
        if play.secret:  # Its reason could tell the player a secret.
            raise TypeError("in a game with secrets, decide may refuse no listed move") from refusal
        raise
    if play.secret:
        in_secret = any(event.seen_by() is not None for event in own)
        yield e.SecretMoveMade(seat) if in_secret else e.MoveMade(seat, ())
        yield from watched.noted()
    else:
        yield e.MoveMade(seat, tuple(watched.rolls))
    yield from own


def _own(play: Play, events: Iterable[Event]) -> list[Event]:
    own = list(events)
    if strange := [event for event in own if event.stored_game != play.rules.name]:
        raise TypeError(f"{strange[0].stored_name} is not an event of {play.rules.name}")
    if not play.secret and (secrets := [event for event in own if event.seen_by() is not None]):
        raise TypeError(
            f"{secrets[0].stored_name} is a secret, so declare it before the Game loads"
        )
    return own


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

    def noted(self) -> list[Event]:
        return [e.DrawsNoted(tuple(self.rolls))] if self.rolls else []
