"""This query shows a player's notice settings, and how their deliveries went."""

from typing import Annotated, Literal

from domain.timestamps import to_rfc3339
from projections.language import localize
from projections.views import Timestamp, View, about, derive, described_by
from service.features.notices.store import CHANNELS, NoticeStore, Outcome
from service.outbound.attempt import Failure
from service.runtime.clock import Now
from service.settings import Settings

RETRY_GRACE = 60_000  # A retry that is this many milliseconds late was dropped as outdated.


class DeliveryView(View, frozen=True):
    channel: Literal["mail", "webhook", "push"]
    kind: str
    at: Timestamp
    tries: int
    state: Literal["sent", "retrying", "failed"]
    error: str | None
    detail: str | None
    retry_at: Timestamp | None


class NoticeSettingsView(View, frozen=True):
    mail: str | None
    by_mail: bool
    digest: bool
    digest_hour: int
    devices: Annotated[int, about("How many devices get notices by Web Push.")]
    mail_available: bool
    mail_verified: bool
    webhook_url: str | None
    webhook_format: Literal["json", "discord", "slack", "ntfy"]
    webhook_secret: str | None
    kinds: Annotated[dict[str, bool], described_by("NoticeKinds")]
    language: str
    time_zone: str | None
    deliveries: list[DeliveryView]


class NoticeQueries:
    def __init__(self, store: NoticeStore, settings: Settings, now: Now) -> None:
        self._store, self._settings, self._now = store, settings, now

    def settings(self, player: str, language: str = "en") -> NoticeSettingsView:
        wishes = self._store.preferences(player)
        outcomes = wishes.last_mail, wishes.last_webhook, wishes.last_push
        latest = zip(CHANNELS, outcomes, strict=True)
        return derive(
            NoticeSettingsView,
            wishes,
            mail_available=bool(self._settings.smtp_url),
            mail_verified=bool(wishes.verified_mail),
            kinds=wishes.wanted,
            deliveries=[self._delivery(name, last, language) for name, last in latest if last],
        )

    def _delivery(self, channel: str, last: Outcome, language: str) -> DeliveryView:
        retrying = (last.retry_at or 0) + RETRY_GRACE > self._now()
        return derive(
            DeliveryView,
            last,
            channel=channel,
            at=to_rfc3339(last.at),
            state="retrying" if retrying else "failed" if last.error else "sent",
            detail=last.error and localize(Failure(last.error, last.status).reason, language),
            retry_at=to_rfc3339(last.retry_at),
        )
