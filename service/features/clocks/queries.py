from dataclasses import dataclass
from typing import Annotated

from domain import pauses
from domain.spans import Span
from domain.table import timing
from domain.table.clock import PackageOf
from domain.table.commands import TimeOut
from domain.table.state import Table
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about
from service.features.clocks.store import SERVER, Heartbeat, Holidays, Outages
from service.runtime.clock import Now

LONGEST_SILENCE = 2000  # A gap of more milliseconds than this between heartbeats is an outage.


class HolidayView(View, frozen=True):
    id: str
    start: Timestamp
    end: Timestamp
    begun: bool
    over: bool


class HolidaysView(View, frozen=True):
    days_a_year: int
    days_left: Annotated[float, about("Days left in this calendar year, by UTC.")]
    holidays: list[HolidayView]


@dataclass
class ClockQueries:
    _holidays: Holidays
    _outages: Outages
    _heartbeat: Heartbeat
    _now: Now

    def pauses_of(self, whose: str | PackageOf | None) -> list[Span]:
        """Return the pauses that are stored, and the one that a silent heartbeat stands for."""
        package = whose.game if isinstance(whose, PackageOf) else None
        # The heartbeat is read first, since an outage is stored before the heartbeat moves on.
        beat, outages, now = self._heartbeat.last(package), self.outages(), self._now()
        last = now if beat is None else beat
        if outages.set_backs and last == outages.set_backs[-1].start:
            last = outages.set_backs[-1].end  # The date was set back between the two reads.
        unrecorded = [Span(last, now)] if abs(now - last) > LONGEST_SILENCE else []
        if package:
            return [*unrecorded, *outages.absences.get(package, ())]
        holidays = self._spans(whose) if isinstance(whose, str) and whose else ()
        return [*unrecorded, *outages.spans, *outages.set_backs, *holidays]

    def time_left(self, table: Table) -> dict[int, int]:
        """Return the milliseconds on each running clock."""
        return timing.time_left(table, self._now(), timing.seat_pauses(table, self.pauses_of))

    def ran_out(self, table: Table) -> list[tuple[TimeOut, int]]:
        """Judge at the last heartbeat, so that nobody runs out while the site can't be reached."""
        now, up = self._now(), self.last_seen_up()
        uncounted = [Span(up, now)] if up < now else []
        return timing.ran_out(table, now, lambda whose: [*self.pauses_of(whose), *uncounted])

    def last_seen_up(self) -> int:
        return self._heartbeat.last() or self._now()

    def outages(self) -> pauses.Pauses:
        return self._outages.find(SERVER) or pauses.Pauses()

    def holidays(self, player: str) -> HolidaysView:
        spans, now = sorted(self._spans(player)), self._now()
        holidays = [
            HolidayView(str(start), to_rfc3339(start), to_rfc3339(end), start <= now, end <= now)
            for start, end in spans
        ]
        left = round(pauses.days_left(spans, pauses.year_of(now)), 2)
        return HolidaysView(pauses.HOLIDAY_DAYS_A_YEAR, left, holidays)

    def _spans(self, player: str) -> tuple[Span, ...]:
        return (self._holidays.find(player) or pauses.Pauses()).spans
