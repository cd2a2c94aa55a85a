"""A host chooses these settings. Each is also a variable, such as VELODROME_REDIS_URL."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from email.utils import parseaddr
from urllib.parse import urlsplit

import msgspec

PREFIX = "VELODROME_"
_SWITCH = {"on": True, "off": False}
SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


class CannotStart(Exception):
    """The host must put something right, and the message says what in one line."""


@dataclass(frozen=True)
class Settings:
    redis_url: str
    queue_url: str = ""
    public_url: str = ""
    rate_limits: bool = True
    smtp_url: str = field(default="", repr=False)  # It may hold a password.
    mail_from: str = ""
    private_webhooks: bool = False
    wait_replicas: int = 0
    sign_up: bool = True
    proxies: str = "127.0.0.1,::1"  # X-Forwarded-For is believed from these addresses or networks.
    metrics_token: str = field(default="", repr=False)
    pack_after: int = 7 * 86_400  # This is in seconds.
    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: str = field(default="", repr=False)
    oidc_sign_up: bool = False  # The provider's members may sign up, even while others may not.

    def __post_init__(self) -> None:
        if self.smtp_url and not _is_smtp_url(self.smtp_url):
            raise CannotStart(
                f"{PREFIX}SMTP_URL must look like smtp://USER:PASSWORD@HOST:PORT. "
                "Use smtp for STARTTLS, smtps for TLS, or smtp+plain for no encryption."
            )
        sender = parseaddr(self.mail_from)[1]
        if self.smtp_url and not ("@" in sender and sender.isascii()):
            raise CannotStart(f"Set {PREFIX}MAIL_FROM to the address that mail comes from.")
        if bool(self.oidc_issuer) != bool(self.oidc_client_id):
            raise CannotStart(
                f"Set both {PREFIX}OIDC_ISSUER and {PREFIX}OIDC_CLIENT_ID, or neither."
            )
        if self.oidc_issuer and not _is_safe_issuer(self.oidc_issuer):
            raise CannotStart(f"{PREFIX}OIDC_ISSUER must be an https address, or one on localhost.")

    @classmethod
    def from_environment(
        cls, environment: Mapping[str, str] = os.environ, **given: object
    ) -> "Settings":
        values: dict[str, object] = {}
        for each in fields(cls):
            name = PREFIX + each.name.upper()
            if value := environment.get(name):
                written = _SWITCH.get(value.lower(), value) if each.type is bool else value
                try:
                    values[each.name] = msgspec.convert(written, each.type, strict=False)
                except msgspec.ValidationError:
                    wanted = "on or off" if each.type is bool else "a whole number"
                    raise CannotStart(f"{name} must be {wanted}, not {value!r}.") from None
        return cls(**(values | {k: v for k, v in given.items() if v not in (None, "")}))  # type: ignore[arg-type]


def _is_smtp_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in SMTP_PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _is_safe_issuer(url: str) -> bool:
    return bool(re.match(r"https://\w|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)", url))
