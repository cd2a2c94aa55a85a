"""A trail marks each position of a game with a short hash, by which a copy is recognised."""

from collections.abc import Sequence
from hashlib import blake2b
from random import Random
from typing import NamedTuple

import msgspec

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.events import Json
from domain.log import Entry
from domain.messages import Refusal
from domain.play.judging import luck, start
from domain.play.sight import SPECTATOR
from domain.play.state import Play, new_play
from domain.table import events as e
from domain.table.stages import Stage, stages
from domain.table.state import Table, setting_of

# A position's rarity is the number of commands, dice and draws that led to it.
ORDINARY = 1  # Up to this rarity, a position is an opening that many games share.
UNIQUE = 16  # From this rarity on, two games don't share a position by chance.


class Step(NamedTuple):
    version: int
    mark: int
    rarity: int


def follow(steps: Sequence[Step], played: Sequence[Stage], *, always: bool = False) -> list[Step]:
    """Add a step for each command of play in a game between people."""
    steps = list(steps)
    for stage in played:
        if stage.after.status == "active" and (always or stage.after.contested):
            _add_step(steps, stage.after, stage.entries)
    return steps if always or played[-1].after.contested else []


def to_guard(table: Table, steps: Sequence[Step]) -> list[int]:
    """Return the marks of a game that people are playing, less those of an ordinary opening."""
    if not table.contested:
        return []
    ordinary = {step.mark for step in steps if step.rarity <= ORDINARY}
    if table.terms.position is not None:
        ordinary.add(mark_of_start(table.terms, None))
    return sorted({step.mark for step in steps} - ordinary)


def to_compare(entries: Sequence[Entry]) -> set[int]:
    """Return the marks that would show an import to be a copy: its unique ones and its latest."""
    played = [*stages(None, entries)]
    steps = follow([], played, always=True)
    standing = steps[-1:] if played[-1].after.status == "active" else []
    return {step.mark for step in steps if step.rarity >= UNIQUE or step in standing}


def mark_of_start(terms: e.GameCreated, position: Json | None) -> int:
    """Return the mark of a given position or, with none, of the usual set-up."""
    play = new_play(GAMES[terms.game], setting_of(terms)._replace(position=position))
    try:
        for event in start(play, RandomChance(Random(0))):
            play = play.after(event)
    except Refusal:  # The board has no such start.
        return 0
    return _mark(_likeness(play))


def _add_step(steps: list[Step], table: Table, command: Sequence[Entry]) -> None:
    # A mark holds no secret, or a forged copy could test a guess at one by being refused.
    shown = SPECTATOR.shown(command) if table.play.secret else command
    play, events = table.play, [entry.event for entry in shown]
    for to in (event.to for event in events if isinstance(event, e.TakenBack)):
        while steps and steps[-1].version > to:
            steps.pop()
    if played := [event for event in events if type(event) not in e.TABLE_EVENTS]:
        last = steps[-1] if steps else Step(0, 0, UNIQUE if table.terms.position else 0)
        draws = sum(len(outcome) for event in played for outcome in luck(play, event))
        # A game that can't start from a given position is copied only with all of its moves.
        mark = _mark(_likeness(play) or (last.mark, played))
        steps.append(Step(table.version, mark, last.rarity + draws + bool(steps)))


def _likeness(play: Play) -> object:
    likeness = play.rules.position and play.rules.position.likeness
    return likeness(play.seen(SPECTATOR)) if likeness else None


def _mark(value: object) -> int:
    written = msgspec.json.encode(value, order="sorted")
    return int.from_bytes(blake2b(written, digest_size=6).digest(), "big")
