"""Chance that gives back a record's own deal and dice, if they could have come up."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import Any, TypeVar

from domain.chance import DiceAhead
from domain.log import Entry
from domain.messages import msg
from domain.record.fault import bad_event
from domain.rules import AnyRules
from domain.table.events import SeatsDrawn

T = TypeVar("T")


class RecordedChance:
    def __init__(self, rules: AnyRules, entries: Sequence[Entry]) -> None:
        self._outcomes: deque[tuple[int, Sequence[Any]]] = deque()
        for entry in entries:
            event = entry.event
            luck = [event.order] if isinstance(event, SeatsDrawn) else rules.luck(event)
            self._outcomes += [(entry.version, outcome) for outcome in luck]

    def roll(self, dice: int) -> tuple[int, ...]:
        return self.draw([*range(1, 7)] * dice, dice)

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        if not self._outcomes:
            raise DiceAhead
        version, outcome = self._outcomes.popleft()
        if len(outcome) != count or not Counter(outcome) <= Counter(bag):
            raise bad_event(version, msg("That deal or roll could not have come up."))
        return tuple(outcome)
