"""The terms are what an organiser decides about a tournament."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.table.clock import ClockTerms

FormatType = Literal["swiss", "league", "knockout", "double_elimination", "keirin"]
ELIMINATING = "knockout", "double_elimination", "keirin"


class Cut(Struct, frozen=True):
    """A cut is a knockout for the best, after the last round of a Swiss or a league."""

    top: int
    advance: int
    third_place: bool = False


class Format(Struct, frozen=True):
    type: FormatType
    table_size: int
    rounds: int | None = None  # Only a Swiss and a league have this.
    advance: int | None = None  # In a single or double knockout, this many go on from each heat.
    cut: Cut | None = None
    third_place: bool = False  # Beside the final, the best losers play for the next places.
    groups: int | None = None  # A league with a cut may be played in this many groups.

    @property
    def eliminates(self) -> bool:
        return self.type in ELIMINATING


class Scoring(Struct, frozen=True):
    points: tuple[float, ...] | None = None  # They are given by place, at any table.
    points_by_size: dict[str, tuple[float, ...]] | None = None  # These override `points`.
    bye: float | None = None
    tiebreaks: tuple[str, ...] = ("opponents", "wins", "head_to_head")
    low_wins: bool = False  # At a table, the lowest score is the best.


class Terms(Struct, frozen=True):
    name: str
    format: Format
    scoring: Scoring = Scoring()
    entry: Literal["open", "invited"] = "open"
    cap: int | None = None
    check_in: bool = False
    clubs_apart: bool = False
    clock: ClockTerms | None = None
    auto_rounds: bool = False
    description: str = ""
    visibility: Literal["public", "private"] = "public"
    check_in_opens_at: datetime | None = None
    starts_at: datetime | None = None
    round_minutes: int | None = None  # This sets the hall's timer.
    rated: bool | None = None  # Old events have None, which means rated online and not in a hall.
    reporting: Literal["admins", "players"] = "admins"
    pairs: bool = False
    game_name: str | None = None  # Only a game that has no rules here is given a name.
