"""Holidays, outages, and the time that they leave on a clock."""

from typing import Annotated

from domain import pauses
from domain.spans import Span
from domain.table import timing
from domain.table.state import Table
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about
from service.eventstore.replayer import Replayer
from service.features.clocks.store import HEARTBEAT, OUTAGES, holidays_of
from service.runtime.clock import Now
from service.storage.hashes import Hashes

LONGEST_SILENCE = 2000  # a longer gap between two heartbeats was an outage


class HolidayView(View, frozen=True):
    id: str
    start: Timestamp
    end: Timestamp
    begun: bool
    over: bool


class HolidaysView(View, frozen=True):
    days_a_year: int
    days_left: Annotated[float, about("In this year, by UTC.")]
    holidays: list[HolidayView]


class ClockQueries:
    def __init__(self, repository: Replayer[pauses.Pauses], hashes: Hashes, now: Now) -> None:
        self._repository, self._hashes, self._now = repository, hashes, now

    def pauses_of(self, player: str | None) -> list[Span]:
        # The heartbeat is read first, since an outage is stored before the heartbeat moves on.
        unrecorded = self.unrecorded_outages()
        holidays = self._spans(holidays_of(player)) if player else ()
        return [*unrecorded, *self._spans(OUTAGES), *holidays]

    def time_left(self, table: Table, at: int | None = None) -> dict[int, int]:
        return timing.time_left(table, self._now() if at is None else at, self.pauses_of)

    def last_seen_up(self) -> int:
        [at] = self._hashes.get(HEARTBEAT, "at")
        return int(at) if at else self._now()

    def unrecorded_outages(self) -> list[Span]:
        last, now = self.last_seen_up(), self._now()
        return [Span(last, now)] if now - last > LONGEST_SILENCE else []

    def holidays(self, player: str) -> HolidaysView:
        spans, now = sorted(self._spans(holidays_of(player))), self._now()
        holidays = [
            HolidayView(str(start), to_rfc3339(start), to_rfc3339(end), start <= now, end <= now)
            for start, end in spans
        ]
        left = round(pauses.days_left(spans, pauses.year_of(now)), 2)
        return HolidaysView(pauses.HOLIDAY_DAYS_A_YEAR, left, holidays)

    def _spans(self, stream: str) -> tuple[Span, ...]:
        found = self._repository.find(stream)
        return found.state.spans if found else ()
