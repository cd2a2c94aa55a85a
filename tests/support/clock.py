"""Time that stands still until a test moves it."""

from datetime import UTC, datetime, timedelta

START = datetime(2030, 1, 1, 12, tzinfo=UTC)


class Clock:
    def __init__(self):
        self._now = int(START.timestamp()) * 1000

    def __call__(self):
        return self._now

    def advance(self, **duration):
        self._now += timedelta(**duration) // timedelta(milliseconds=1)
