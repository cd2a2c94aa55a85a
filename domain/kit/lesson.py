"""A lesson sets one task on one position. Each game keeps its own in `lessons.json`."""

from importlib.resources import files

import msgspec
from msgspec import Struct

from domain.events import Json

Text = dict[str, str]  # It is keyed by language.


class Check(Struct, frozen=True, forbid_unknown_fields=True):
    """A check matches patterns against an attempt's `events` and the `position` after them."""

    otherwise: Text  # This tells the learner why the attempt failed.
    expect: Json = {}
    forbid: Json | None = None

    def passes(self, outcome: Json) -> bool:
        return matches(self.expect, outcome) and not (self.forbid and matches(self.forbid, outcome))


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: Text
    teaching: Text
    task: Text
    praise: Text
    checks: tuple[Check, ...]  # The first that fails is explained.
    solution: tuple[Json, ...]
    position: Json | None = None  # It holds what differs from a new game. The learner has seat 0.
    goal: str | None = None  # This place is marked on the board.
    seed: int = 0  # It fixes the deal and the dice, so that everybody meets the same.


def read_lessons(package: str) -> tuple[Lesson, ...]:
    written = (files(package) / "lessons.json").read_bytes()
    return msgspec.json.decode(written, type=tuple[Lesson, ...])


def matches(pattern: object, found: object) -> bool:
    """Say whether `found` holds all that the pattern does. A list's items may be in any order."""
    if isinstance(pattern, dict) and isinstance(found, dict):
        return all(key in found and matches(part, found[key]) for key, part in pattern.items())
    if isinstance(pattern, list) and isinstance(found, list):
        return all(any(matches(part, item) for item in found) for part in pattern)
    return pattern == found
