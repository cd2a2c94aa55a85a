"""Times are stored as milliseconds since 1970, and shown as RFC 3339 in UTC."""

from datetime import UTC, datetime, timedelta
from typing import overload

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@overload
def to_rfc3339(at: int) -> str: ...
@overload
def to_rfc3339(at: int | None) -> str | None: ...
def to_rfc3339(at: int | None) -> str | None:
    if at is None:
        return None
    moment = EPOCH + timedelta(milliseconds=at)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def to_millis(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(milliseconds=1)
