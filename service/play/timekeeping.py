"""Holidays, outages, and the time that they leave on a clock."""

import time
from collections.abc import Callable
from contextlib import suppress

from domain import pauses
from domain.events import Event, Json
from domain.log import Cause, numbered
from domain.pauses import Pauses
from domain.spans import Span
from domain.table import timing
from domain.table.state import Table
from domain.timestamps import to_rfc3339
from service.repository import Repository
from service.storage.connection import STORAGE_ERRORS
from service.storage.store import Store

OUTAGES = "outages:server"
PULSE = "pulse"
BEAT_SECONDS = 0.5
LONGEST_SILENCE = 2000  # a longer gap between two beats was an outage


def holidays_of(player: str) -> str:
    return f"holidays:{player}"


class Timekeeping:
    """The server is up while some web process can write to Redis, which it shows by a pulse."""

    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._data, self._signals, self._now = store.data, store.signals, now
        self._pauses = Repository(store.streams, pauses.replay, lambda *_: {})

    def pauses_of(self, player: str | None) -> list[Span]:
        # The pulse is read first: by the time that it has moved on, the outage is in the stream.
        silence = self._silence()
        holidays = self._spans(holidays_of(player)) if player else ()
        return [*silence, *self._spans(OUTAGES), *holidays]

    def time_left(self, table: Table, at: int | None = None) -> dict[int, int]:
        return timing.time_left(table, self._now() if at is None else at, self.pauses_of)

    def last_seen_up(self) -> int:
        [pulse] = self._data.get(PULSE, "at")
        return int(pulse) if pulse else self._now()

    def beat(self) -> None:
        now = self._now()
        for span in self._silence():
            self._record(OUTAGES, lambda _: pauses.ServerWasDown(*span), "note_outage")  # noqa: B023
        self._data.put(PULSE, {"at": str(now)})

    def keep_beating(self) -> None:
        """Until the store is told that the process is closing: from then on it takes no moves."""
        while not self._signals.closed:
            with suppress(*STORAGE_ERRORS):
                self.beat()
            time.sleep(BEAT_SECONDS)

    def book_holiday(self, player: str, wanted: Span) -> None:
        self._record(
            holidays_of(player),
            lambda taken: pauses.book_holiday(taken, wanted),
            "book_holiday",
            player,
        )

    def end_holiday(self, player: str, start: int) -> None:
        now = self._now()
        self._record(
            holidays_of(player),
            lambda taken: pauses.end_holiday(taken, start, now),
            "end_holiday",
            player,
        )

    def export(self, player: str) -> Json:
        spans, now = sorted(self._spans(holidays_of(player))), self._now()
        return {
            "days_a_year": pauses.HOLIDAY_DAYS_A_YEAR,
            "days_left": round(pauses.days_left(spans, pauses.year_of(now)), 2),
            "holidays": [
                {
                    "id": str(start),
                    "start": to_rfc3339(start),
                    "end": to_rfc3339(end),
                    "begun": start <= now,
                    "over": end <= now,
                }
                for start, end in spans
            ],
        }

    def forget(self, player: str) -> None:
        """Holidays stay in their stream, under an id that leads to nobody."""

    def _silence(self) -> list[Span]:
        pulse, now = self.last_seen_up(), self._now()
        return [Span(pulse, now)] if now - pulse > LONGEST_SILENCE else []

    def _spans(self, stream: str) -> tuple[Span, ...]:
        found = self._pauses.find(stream)
        return found.state.spans if found else ()

    def _record(
        self, stream: str, decide: Callable[[Pauses], Event], command: str, by: str | None = None
    ) -> None:
        cause = Cause({"type": command}, by)
        self._pauses.write(
            stream,
            lambda state: numbered(
                cause, [decide(state or Pauses())], (state or Pauses()).version, self._now()
            ),
        )
