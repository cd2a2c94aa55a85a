"""A learner tries a lesson at a table that is never stored."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from domain.chance import RandomChance
from domain.events import Json, plain
from domain.kit.lesson import Lesson, Text
from domain.log import Entry
from domain.messages import not_one_of
from domain.play.position import position_of
from domain.play.schemas import commands_of
from domain.play.sight import Sight
from domain.table import commands as c
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork

LEARNER, LEARNERS_SIGHT = "learner", Sight(0)


class Attempt(NamedTuple):
    table: Table
    entries: list[Entry]
    solved: bool
    verdict: Text


def set_up(game: str, lesson: Lesson) -> Table:
    new = _table(game, lesson.seed, None)
    if lesson.position is None:
        return new
    position = plain(position_of(new.play, LEARNERS_SIGHT))
    for key, given in lesson.position.items():
        position[key] = position[key] | given if isinstance(given, dict) else given
    return _table(game, lesson.seed, position)


def attempt(table: Table, lesson: Lesson, commands: Sequence[Json]) -> Attempt:
    """Judge commands by the game's own rules, which may refuse them, and then by the lesson."""
    read = [c.read_command(table.rules, each, f"commands.{n}") for n, each in enumerate(commands)]
    for n, command in enumerate(read):
        if not c.is_move(command):
            raise not_one_of(f"commands.{n}.type", commands_of(table.rules))
    uow = UnitOfWork(table, 0, RandomChance(Random(lesson.seed)))
    uow.execute_all(read, LEARNER, 0)
    events = [{"type": each.event.stored_name} | vars(each.event) for each in uow.entries]
    outcome = plain({"events": events, "position": position_of(uow.table.play, LEARNERS_SIGHT)})
    failed = next((check for check in lesson.checks if not check.passes(outcome)), None)
    verdict = failed.otherwise if failed else lesson.praise
    return Attempt(uow.table, uow.entries, not failed, verdict)


def _table(game: str, seed: int, position: Json | None) -> Table:
    terms = agree_terms(game, {}, None, position=position)
    uow = UnitOfWork(terms, 0, RandomChance(Random(seed)))
    for occupant in (c.Join(LEARNER), *[c.AddBot("easy")] * (terms.seats - 1)):
        uow.execute(occupant)
    return uow.table
