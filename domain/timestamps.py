"""Times are stored as milliseconds since 1970, and shown as RFC 3339 in UTC."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@lru_cache(1024)  # the events of a command share one time, and every answer repeats a game's first
def written(at: int | None) -> str | None:
    if at is None:
        return None
    moment = EPOCH + timedelta(milliseconds=at)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stored(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(milliseconds=1)
