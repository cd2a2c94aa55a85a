"""Check a record by running its commands through the rules again."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, TypeVar

import msgspec

from domain.catalogue import GAMES
from domain.chance import DiceAhead
from domain.events import Command, plain
from domain.log import Cause, Entry, by_command
from domain.messages import Refusal, msg
from domain.play.judging import luck
from domain.play.schemas import board_options, commands_of, options_of
from domain.play.state import Play
from domain.record.fault import bad_event, misfit, uncaused, unreadable
from domain.record.file import Record
from domain.schemas import load
from domain.table import commands as c
from domain.table import events as e
from domain.table.seating import checked
from domain.table.state import Table, evolve, replay
from domain.table.unit_of_work import UnitOfWork

_LONGEST_BANK = 2**40
T = TypeVar("T")


def audit(record: Record) -> bool:
    """Refuse a record at its first bad event. Return False if its rules are too old to judge by."""
    if not record.entries:
        assert record.fault
        raise record.fault
    terms = _terms(record.entries[0])
    verified = terms.revision == GAMES[terms.game].revision
    table = replay(None, record.entries[:1])
    if len(record.entries) > 1 and not record.entries[1].cause:
        raise uncaused(2)
    for cause, group in by_command(record.entries[1:]):
        try:
            if verified:
                _judge(table, cause, group)
            table = _evolve(table, group)
        except Refusal as refusal:
            if record.fault and refusal.facts["version"] == len(record.entries) + 1:
                raise record.fault from None  # The missing event is the one that can't be read.
            raise
    if record.fault:
        raise record.fault
    return verified


def _terms(first: Entry) -> e.GameCreated:
    terms = first.event
    if not isinstance(terms, e.GameCreated) or not first.cause or terms.game not in GAMES:
        raise bad_event(1, msg("A record begins by creating a game that this server plays."))
    game = GAMES[terms.game]
    if not 1 <= terms.revision <= game.revision:
        raise bad_event(1, msg("This server doesn’t know that revision of the rules."))
    try:
        if game.workshop:
            game.workshop.check(terms.terrain)
        elif terms.terrain:
            raise ValueError("this game has none")
    except ValueError as error:
        raise bad_event(1, msg("Its track or map is unfit: {error}", error=error)) from None
    try:
        # The track's name is not checked, since the record brings its own track.
        options = {k: value for k, value in terms.options.items() if k not in board_options(game)}
        load(options_of(game), options, "options")
        load(options_of(game), {"mode": terms.options.get("mode")}, "options")
        judged = terms if terms.revision == game.revision else replace(terms, position=None)
        if plain(checked(judged).position) != judged.position:
            raise Refusal("invalid_record", "Its given position is incomplete.")
    except Refusal as refusal:
        raise bad_event(1, refusal.reason) from None
    return terms


def _judge(table: Table, cause: Cause, group: Sequence[Entry]) -> None:
    """Run a command again and compare its events. Clocks are trusted: a record has no holidays."""
    uow = UnitOfWork(table, group[0].at, _RecordedChance(table.play, group))
    unrolled = False
    try:
        uow.execute(_command(table, cause), cause.by, cause.seat)
    except DiceAhead:
        unrolled = True
    except Refusal as refusal:
        if refusal.code == "invalid_record":
            raise
        raise bad_event(group[0].version, refusal.reason) from None
    due = [entry.event for entry in uow.entries if not isinstance(entry.event, e.ClocksSet)]
    recorded = group[:-1] if isinstance(group[-1].event, e.ClocksSet) and due else group
    for version, (event, entry) in enumerate(zip_longest(due, recorded), start=table.version + 1):
        if not event:
            raise uncaused(version)
        if not entry or type(entry.event) is not type(event) or plain(entry.event) != plain(event):
            reason = msg(
                "By the rules it would be {type} {data}.",
                type=event.stored_name,
                data=msgspec.json.encode(event).decode()[:200],
            )
            raise bad_event(version, reason)
    if unrolled:
        raise bad_event(group[-1].version + 1, msg("A deal or a roll of the dice is missing."))


def _command(table: Table, cause: Cause) -> Command:
    name = str(cause.command.get("type"))
    is_move = cause.seat is not None and name in commands_of(table.rules)  # It may be a "hold" too.
    kind = None if is_move else c.SERVER_COMMANDS.get(name)
    needs_seat = kind in (None, c.TimeOut)
    if (cause.seat is not None) != needs_seat or (cause.seat or 0) >= len(table.seats):
        raise Refusal("not_a_player", "There is no such seat.")
    if cause.seat is not None and cause.by not in (None, table.seats[cause.seat].player):
        raise Refusal("not_a_player", "The command came from somebody who is not in that seat.")
    if not kind:
        return c.read_command(table.rules, cause.command, "command")
    try:
        return msgspec.convert(cause.command, kind)
    except ValueError as error:
        raise unreadable(error) from None


def _evolve(table: Table, group: Sequence[Entry]) -> Table:
    for entry in group:
        try:
            table = evolve(table, entry)
            sound = not isinstance(entry.event, e.ClocksSet) or _clocks_fit(table)
        except Exception:  # An unjudged event may hold anything.
            sound = False
        if not sound:
            raise misfit(entry.version)
    return table


def _clocks_fit(table: Table) -> bool:
    banks, running = table.clocks.banks, table.clocks.running
    in_range = len(banks) == len(table.seats) and all(0 <= bank < _LONGEST_BANK for bank in banks)
    in_range &= len(table.clocks.earned) in (0, len(banks))
    return bool(table.terms.clock) and in_range and set(running) <= set(table.waiting_for)


class _RecordedChance:
    """This gives back a record's own deal and dice, and refuses any that could not have come up."""

    def __init__(self, play: Play, entries: Sequence[Entry]) -> None:
        self._outcomes: deque[tuple[int, Sequence[Any]]] = deque()
        for entry in entries:
            event = entry.event
            draws = [event.order] if isinstance(event, e.SeatsDrawn) else luck(play, event)
            self._outcomes += [(entry.version, outcome) for outcome in draws]

    def roll(self, dice: int) -> tuple[int, ...]:
        return self.draw([*range(1, 7)] * dice, dice)

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        if not self._outcomes:
            raise DiceAhead
        version, outcome = self._outcomes.popleft()
        if len(outcome) != count or not Counter(outcome) <= Counter(bag):
            raise bad_event(version, msg("That deal or roll could not have come up."))
        return tuple(outcome)
