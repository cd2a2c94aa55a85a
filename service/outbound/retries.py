"""Whether and when a failed notice or announcement is tried again."""

from datetime import datetime

from service.outbound.attempt import Failure

RETRY_SECONDS = (30, 120, 600, 3600, 4 * 3600)

_PERMANENT_HTTP = {301, 308, *range(400, 500)} - {408, 425, 429}
_PERMANENT_SMTP = range(500, 600)


def next_try(failure: Failure, tries: int, now: int) -> int | None:
    """When to try again after this many tries, or None to give up.

    A failed login is tried again whatever its status: the mail is sound, and the host can mend it.
    """
    permanent = _PERMANENT_SMTP if failure.smtp else _PERMANENT_HTTP
    refused = failure.code == "refused" and failure.status in permanent
    if refused or failure.code in ("bad_url", "private_address") or tries > len(RETRY_SECONDS):
        return None
    return max(now + RETRY_SECONDS[tries - 1] * 1000, busy_until(failure, now))


def busy_until(failure: Failure, now: int) -> int:
    """The time that the receiver's Retry-After names, but no further off than our longest wait."""
    asked = failure.retry_after or 0
    seconds = asked.timestamp() - now / 1000 if isinstance(asked, datetime) else asked
    return now + round(min(seconds, RETRY_SECONDS[-1]) * 1000)
