"""A variation plays other moves from a moment of a finished game, at a table that is not stored."""

from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest
from random import Random
from typing import NamedTuple, TypeVar

from msgspec import Struct

from domain.chance import RandomChance
from domain.events import Command, Json
from domain.log import Entry, by_command
from domain.messages import Refusal, invalid, msg
from domain.play.judging import luck
from domain.table.commands import read_moves
from domain.table.judging import require_active
from domain.table.stages import Stage
from domain.table.state import Table, replay
from domain.table.unit_of_work import UnitOfWork

T = TypeVar("T")
Rolls = list[Sequence[object]]
LONGEST = 100  # A variation has this many commands at most.


class Variation(Struct, frozen=True):
    version: int
    commands: tuple[Json, ...] = ()  # Each is for the seat that is to move.
    rolls: tuple[int, ...] = ()  # A command's dice are the game's own, unless it has a number here.


class Played(NamedTuple):
    start: Table  # This is the game after its last whole command at the variation's version.
    steps: list[Stage]

    @property
    def table(self) -> Table:
        return self.steps[-1].after if self.steps else self.start


def play(entries: Sequence[Entry], variation: Variation) -> Played:
    """Judge a variation by the rules. The same one always gets the same dice."""
    if variation.version > entries[-1].version:
        raise invalid("version", msg("The game has no such moment."))
    groups = [group for _, group in by_command(entries)]
    past = [*takewhile(lambda group: group[-1].version <= variation.version, groups)] or groups[:1]
    played = Played(replay(None, [entry for group in past for entry in group]), [])
    if played.start.status == "open":
        raise Refusal("not_started", "The game had not started by then.")
    thrown = [rolls for group in groups[len(past) :] if (rolls := rolls_in(played.start, group))]
    moves = read_moves(played.start.rules, variation.commands)
    for n, (move, roll) in enumerate(zip_longest(moves, variation.rolls[: len(moves)])):
        fresh = Random(f"{played.start.version} {n} {roll or 0}")
        chance = _KeptChance(thrown[0] if thrown and not roll else (), fresh)
        try:
            step = _step(played.table, move, chance)
        except Refusal as refusal:
            raise refusal.with_facts(command=n) from None
        played.steps.append(step)
        if rolls_in(step.after, step.entries):
            del thrown[:1]
    return played


def checked(entries: Sequence[Entry], variation: Variation) -> Variation:
    """Return a legal variation as it is to be stored, with nothing that the rules did not read."""
    start, steps = play(entries, variation)
    commands = tuple(step.cause.command for step in steps)
    return Variation(start.version, commands, variation.rolls[: len(commands)])


def rolls_in(table: Table, entries: Iterable[Entry]) -> Rolls:
    return [roll for entry in entries for roll in luck(table.play, entry.event)]


class _KeptChance:
    """This gives the dice that the game had, in order and as far as they fit, and then new ones."""

    def __init__(self, kept: Iterable[Sequence[object]], fresh: Random) -> None:
        self._kept, self._fresh = iter(kept), RandomChance(fresh)

    def roll(self, dice: int) -> tuple[int, ...]:
        kept = [die for die in next(self._kept, ()) if isinstance(die, int) and 1 <= die <= 6]
        return (*kept, *self._fresh.roll(dice))[:dice]

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        kept = next(self._kept, ())
        if len(kept) == count and all(kept.count(each) <= bag.count(each) for each in kept):
            return tuple(bag[bag.index(each)] for each in kept)
        return self._fresh.draw(bag, count)


def _step(table: Table, move: Command, chance: _KeptChance) -> Stage:
    require_active(table)
    uow = UnitOfWork(table, table.updated_at, chance)
    uow.execute(move, seat=table.waiting_for[0])
    [(cause, entries)] = by_command(uow.entries)
    return Stage(table, cause, entries, uow.table)
