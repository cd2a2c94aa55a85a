"""What an organiser decides."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.table.clock import ClockTerms


class Cut(Struct, frozen=True):
    """A knockout for the best, after the last round of a Swiss or a league."""

    top: int
    advance: int


class Format(Struct, frozen=True):
    type: Literal["swiss", "league", "knockout", "keirin"]
    table_size: int
    rounds: int | None = None  # Swiss and league
    advance: int | None = None  # knockout: how many go on from each heat
    cut: Cut | None = None

    @property
    def eliminates(self) -> bool:
        return self.type in ("knockout", "keirin")


class Scoring(Struct, frozen=True):
    points: tuple[float, ...] | None = None  # by place, at any table
    points_by_size: dict[str, tuple[float, ...]] | None = None  # these come first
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
    round_minutes: int | None = None  # for the hall's timer
    rated: bool | None = None  # None only as stored: online it is, and in a hall it is not
    reporting: Literal["admins", "players"] = "admins"
    pairs: bool = False
