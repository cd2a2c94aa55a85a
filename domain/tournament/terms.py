"""The terms are what an organiser decides about a tournament."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.table.clock import ClockTerms


class Cut(Struct, frozen=True):
    """A cut is a knockout for the best, after the last round of a Swiss or a league."""

    top: int
    advance: int


class Format(Struct, frozen=True):
    type: Literal["swiss", "league", "knockout", "keirin"]
    table_size: int
    rounds: int | None = None  # Only a Swiss and a league have this.
    advance: int | None = None  # In a knockout, this many go on from each heat.
    cut: Cut | None = None

    @property
    def eliminates(self) -> bool:
        return self.type in ("knockout", "keirin")


class Scoring(Struct, frozen=True):
    points: tuple[float, ...] | None = None  # They are given by place, at any table.
    points_by_size: dict[str, tuple[float, ...]] | None = None  # These override `points`.
    bye: float | None = None
    tiebreaks: tuple[str, ...] = ("opponents", "wins", "head_to_head")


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
