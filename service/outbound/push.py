"""Web Push (RFC 8030): a message that only the subscribed browser can read."""

from base64 import urlsafe_b64encode
from functools import cached_property
from hashlib import sha256
from urllib.parse import urlsplit

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct
from py_vapid import Vapid02, VapidException

from service.outbound import webhooks
from service.outbound.attempt import Failure
from service.runtime.signer import Signer

GONE = 404, 410  # the browser has given the subscription up
_KEPT_SECONDS = 3 * 86_400  # by the push service, for a phone that is switched off
_SIGNATURE_SECONDS = 12 * 3600


class Keys(Struct, frozen=True):
    p256dh: str
    auth: str


class Subscription(Struct, frozen=True):
    endpoint: str
    keys: Keys

    def encrypt(self, message: bytes) -> bytes:
        """Raises a ValueError if the keys are unfit."""
        from pywebpush import WebPusher, WebPushException  # noqa: PLC0415 - slow to load

        try:
            return bytes(WebPusher(msgspec.to_builtins(self)).encode(message)["body"])
        except WebPushException as error:
            raise ValueError(error.message) from None


class Pusher:
    def __init__(self, signer: Signer, *, private: bool) -> None:
        self._signer, self._private = signer, private

    @cached_property
    def _key(self) -> ec.EllipticCurvePrivateKey:
        """It follows from the server's secret, so every process and every backup has it."""
        seed = sha256(self._signer.sign("vapid", length=51).encode()).digest()
        return ec.derive_private_key(int.from_bytes(seed) >> 1, ec.SECP256R1())

    @property
    def public_key(self) -> str:
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    def send(self, to: Subscription, data: object, site: str, now: int) -> None:
        """`site` tells the push service whom to contact. Raises a Failure."""
        service = urlsplit(to.endpoint)
        claims = {
            "aud": f"{service.scheme}://{service.netloc}",
            "sub": site,
            "exp": now // 1000 + _SIGNATURE_SECONDS,
        }
        try:
            headers = Vapid02(self._key, {"no-strict": True}).sign(claims)
        except VapidException:
            raise Failure("bad_url") from None
        headers |= {"Content-Encoding": "aes128gcm", "TTL": str(_KEPT_SECONDS), "Urgency": "high"}
        body = to.encrypt(msgspec.json.encode(data))
        webhooks.post(to.endpoint, body, headers, private=self._private)
