"""How a player wants to be told."""

from msgspec import Struct

from service.features.notices.occasions import KINDS
from service.settings import Settings

CHANNELS = ("mail", "webhook")


class Outcome(Struct, frozen=True):
    """How the latest try on a channel went."""

    at: int
    kind: str
    tries: int
    error: str | None = None
    status: int | None = None
    retry_at: int | None = None


class Preferences(Struct, frozen=True):
    """Each is a field of its own in the store, so that two changes at once both hold."""

    mail: str | None = None
    verified: str | None = None  # the address that was confirmed, which may be an earlier one
    by_mail: bool = True
    webhook_url: str | None = None
    webhook_format: str = "json"
    webhook_secret: str | None = None
    kinds: dict[str, bool] = {}
    language: str = "en"
    time_zone: str | None = None
    origin: str = ""
    last_mail: Outcome | None = None
    last_webhook: Outcome | None = None

    @property
    def verified_mail(self) -> str | None:
        return self.mail if self.mail == self.verified else None

    @property
    def wanted(self) -> dict[str, bool]:
        return dict.fromkeys(KINDS, True) | self.kinds

    def channels(self, settings: Settings) -> list[str]:
        mail = settings.smtp_url and self.verified_mail and self.by_mail
        return [name for name, on in zip(CHANNELS, (mail, self.webhook_url), strict=True) if on]
