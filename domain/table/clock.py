"""A seat's clock runs its bank of time down while a person in that seat is waited for."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.schemas import Between
from domain.spans import MINUTE, SECOND, Span, after, overlap

MISDATED = MINUTE  # A clock that was pressed this far in the future was pressed under a wrong date.


LONGEST_CLOCK = 366 * 86_400
Seconds = Annotated[int, Between(1, LONGEST_CLOCK)]


class PackageOf(NamedTuple):
    game: str


PausesOf = Callable[[str | PackageOf | None], Sequence[Span]]
"""It returns when clocks stand still for a player, a package's games or, given None, all."""


class ClockTerms(Struct, frozen=True):
    initial: Seconds
    increment: Seconds
    cap: Seconds
    on_timeout: Literal["bot", "forfeit"] = "bot"
    holidays: Annotated[bool, Meta(description="Whether holidays stop the clocks.")] = True

    def after_turn(self, bank: int) -> int:
        # A bank that an admin has raised past the cap gains nothing, but isn't cut back.
        return max(bank, min(self.cap * SECOND, bank + self.increment * SECOND))

    def after_takeback(self, bank: int, earned: int) -> int:
        """Undone turns give back what they `earned`, but that runs nobody out of time."""
        return bank - earned if bank > earned else min(bank, self.initial * SECOND // 10)

    def on_return(self) -> int:
        """Return the bank of a player who takes their seat back, having used theirs up."""
        return min(self.cap * SECOND, max(self.increment * SECOND, self.initial * SECOND // 10))

    def pauses(
        self, player: str | None, pauses_of: PausesOf, package: PackageOf | None = None
    ) -> Sequence[Span]:
        absences = pauses_of(package) if package else ()
        return [*pauses_of(player if self.holidays else None), *absences]


class Clocks(Struct, frozen=True):
    banks: tuple[int, ...] = ()  # Each seat had this many milliseconds at `since`.
    running: tuple[int, ...] = ()
    since: int = 0
    paused: bool = False
    earned: tuple[int, ...] = ()  # Each seat has had this much in increments so far.
    stopped: tuple[int, ...] = ()  # These seats were running when the game ended.
    stopped_at: int = 0

    def stop(self, at: int) -> "Clocks":
        stopped = replace(self, running=(), stopped=self.running, stopped_at=at)
        return stopped if self.running else self

    def as_of(self, now: int, pauses: Sequence[Span]) -> "Clocks":
        """Count a clock that was pressed under a wrong date from when that was put right."""
        if self.since <= now + MISDATED:
            return self
        mended = (end for start, end in pauses if end < start and self.since <= start + MISDATED)
        return replace(self, since=max(mended, default=self.since))

    def left(self, seat: int, now: int, pauses: Sequence[Span]) -> int:
        since = self.as_of(now, pauses).since
        spent = max(0, now - since) - overlap(pauses, since, now)
        return max(0, self.banks[seat] - spent)

    def deadline(self, seat: int, pauses: Sequence[Span]) -> int:
        return after(self.since, self.banks[seat], pauses)
