"""Send a Web Push (RFC 8030), which only the subscribed browser can read."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from email.utils import parseaddr
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct
from py_vapid import Vapid02, VapidException

from service.outbound import webhooks
from service.outbound.attempt import Failure
from service.runtime.signer import Signer
from service.settings import Settings

GONE = 404, 410  # These mean that the browser has given the subscription up.
LONGEST_KEPT_SECONDS = 86_400  # The push service keeps a push this long for a phone that is off.
_TOKEN_SECONDS = 6 * 3600  # A signed token is used for this long, and is valid for twice as long.
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+)")
_PRIVATE_ENDINGS = {
    *("arpa", "example", "home", "internal", "invalid"),
    *("lan", "local", "localdomain", "localhost", "test"),
}
_NO_CONTACT = "mailto:nobody@example.com"


class Keys(Struct, frozen=True):
    p256dh: str
    auth: str


class Subscription(Struct, frozen=True):
    endpoint: str
    keys: Keys

    def encrypt(self, message: bytes) -> bytes:
        """Encrypt a message for this browser, or raise a ValueError if its keys are unfit."""
        point, auth = (urlsafe_b64decode(f"{key}==") for key in (self.keys.p256dh, self.keys.auth))
        once = ec.generate_private_key(ec.SECP256R1())
        return bytes(http_ece.encrypt(message, private_key=once, dh=point, auth_secret=auth))


class Push(NamedTuple):
    data: object
    topic: str  # A push that waits for its device is replaced by a later one with this topic.
    stale_at: int | None  # The push service drops it then, if the device has not fetched it.
    contact: str


class Pusher:
    def __init__(self, signer: Signer, settings: Settings) -> None:
        self._signer, self._private = signer, settings.private_webhooks
        self._token = lru_cache(256)(self._sign)  # RFC 8292 asks that tokens be reused.

    @cached_property
    def _key(self) -> ec.EllipticCurvePrivateKey:
        """Derive the key from the server's secret, so that every process and backup has it."""
        seed = sha256(self._signer.sign("vapid", length=51).encode()).digest()
        return ec.derive_private_key(int.from_bytes(seed) >> 1, ec.SECP256R1())

    @property
    def public_key(self) -> str:
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    def send(self, to: Subscription, push: Push, now: int) -> None:
        """Hand a message to the subscription's push service, or raise a Failure."""
        service, seconds = urlsplit(to.endpoint.lower()), LONGEST_KEPT_SECONDS
        host = service.netloc.removesuffix(":443" if service.scheme == "https" else ":80")
        expiry = (now // 1000 // _TOKEN_SECONDS + 2) * _TOKEN_SECONDS
        if push.stale_at is not None:
            seconds = max(0, min(seconds, (push.stale_at - now) // 1000))
        headers = {
            "Authorization": self._token(f"{service.scheme}://{host}", push.contact, expiry),
            "Content-Encoding": "aes128gcm",
            # The push service can read this header, so it must not name the game.
            "Topic": self._signer.sign("topic", to.endpoint, push.topic, length=32),
            "TTL": str(seconds),
            "Urgency": "high",
        }
        body = to.encrypt(msgspec.json.encode(push.data))
        webhooks.post(to.endpoint, body, headers, private=self._private)

    def _sign(self, audience: str, contact: str, expiry: int) -> str:
        claims = {"aud": audience, "sub": contact, "exp": expiry}
        try:
            return str(Vapid02(self._key, {"no-strict": True}).sign(claims)["Authorization"])
        except VapidException:
            raise Failure("bad_url") from None


def contact(site: str, mail_from: str) -> str:
    """Return whom a push service may contact, as the `https:` or `mailto:` URI of RFC 8292.

    Apple's service is reported to refuse a local name, and a token with no contact at all.
    """
    host, sender = urlsplit(site).hostname or "", parseaddr(mail_from)[1]
    if _is_public(host):
        return f"https://{host}"  # A browser subscribes only over https, whatever a proxy says.
    if "@" in sender and _is_public(sender.rpartition("@")[2].lower()):
        return f"mailto:{sender}"
    return _NO_CONTACT


def _is_public(host: str) -> bool:
    domain = _DOMAIN.fullmatch(host)
    return domain is not None and domain[1] not in _PRIVATE_ENDINGS
