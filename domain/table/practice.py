"""A learner tries a lesson at a table that is never stored."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from domain.chance import RandomChance
from domain.events import Command, Json, plain
from domain.kit.lesson import Lesson, Text
from domain.log import Entry
from domain.play.position import position_of
from domain.play.sight import Sight
from domain.table import commands as c
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork, rehearsal

LEARNER, LEARNERS_SIGHT = "learner", Sight(0)


class Attempt(NamedTuple):
    before: Table
    table: Table
    entries: list[Entry]
    solved: bool
    verdict: Text
    before_dice: Table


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
    read = c.read_moves(table.rules, commands)
    uow = UnitOfWork(table, 0, RandomChance(Random(lesson.seed)))
    uow.execute_all(read, LEARNER, 0)
    events = [{"type": each.event.stored_name} | vars(each.event) for each in uow.entries]
    outcome = plain({"events": events, "position": position_of(uow.table.play, LEARNERS_SIGHT)})
    failed = next((check for check in lesson.checks if not check.passes(outcome)), None)
    verdict = failed.otherwise if failed else lesson.praise
    return Attempt(table, uow.table, uow.entries, not failed, verdict, _before_dice(table, read))


def _before_dice(table: Table, commands: Sequence[Command]) -> Table:
    with rehearsal(table) as uow:
        uow.execute_all(commands, LEARNER, 0)
    return uow.table


def _table(game: str, seed: int, position: Json | None) -> Table:
    terms = agree_terms(game, {}, None, position=position)
    uow = UnitOfWork(terms, 0, RandomChance(Random(seed)))
    for occupant in (c.Join(LEARNER), *[c.AddBot("easy")] * (terms.seats - 1)):
        uow.execute(occupant)
    return uow.table
