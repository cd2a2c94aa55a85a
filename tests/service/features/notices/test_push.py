"""Web Push, against a stand-in for the push service that holds the browser's keys too."""

import json
import os
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from service.app import create_app
from tests.support.client import ok, refusal
from tests.support.work import work_until_idle


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(f"{text}==")


class Phone:
    def __init__(self, hook):
        self.hook, self.auth = hook, os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": hook.url, "expirationTime": None, "keys": keys}

    def shown(self):
        return [
            json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth))
            for _, body in self.hook.requests
        ]


@pytest.fixture
def phone(hook, ben):
    phone = Phone(hook)
    ok(ben.put("/me/push", phone.subscription))
    return phone


@pytest.fixture
def challenge(aiko, ben, work):
    def send():
        game = aiko.open_game(game="spokes", challenge=[ben.id])
        work()
        return game

    return send


def test_a_phone_reads_a_challenge_and_is_led_to_its_game(phone, challenge, ben, save):
    first = challenge()
    save(ben, language="ja")
    challenge()
    english, japanese = phone.shown()
    assert english["title"] == "You are challenged to a game of Spokes."
    assert "Aiko" in english["body"]
    assert (english["path"], english["waiting"]) == (f"/games/{first['id']}", 1)
    assert "対戦を申し込まれました" in japanese["title"]
    assert japanese["waiting"] == 2


def test_a_push_is_signed_with_the_key_that_the_browser_was_given(phone, challenge, ben, clock):
    challenge()
    [(headers, _)] = phone.hook.requests
    signed, signature, key = re.fullmatch(
        r"vapid t=(.+)\.(.+),k=(.+)", headers["Authorization"]
    ).groups()
    assert key == ok(ben.get("/me/push"))["key"]
    r, s = (int.from_bytes(decoded(signature)[n : n + 32]) for n in (0, 32))
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(decoded(signed.partition(".")[2]))
    assert claims["aud"] == phone.hook.url.removesuffix("/hook")
    assert 0 < claims["exp"] - clock() / 1000 <= 86_400
    assert headers["Content-Encoding"] == "aes128gcm"


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(phone, challenge, ben, status):
    phone.hook.status = status
    challenge(), challenge()
    assert len(phone.shown()) == 1
    assert ok(ben.get("/me/push"))["endpoint"] is None


def test_a_push_that_fails_is_tried_again(phone, challenge, clock, work):
    phone.hook.status = 503
    challenge()
    phone.hook.status = 201
    for _ in range(2):
        clock.advance(hours=1)
        work()
    first, again = phone.shown()
    assert first == again


def test_signing_out_ends_that_devices_subscription_and_no_other(phone, challenge, ben, visitor):
    key = ok(ben.post("/me/device-links"))["key"]
    tablet = replace(ben, token=ok(visitor.post("/sign-ins/link", {"key": key}))["token"])
    ok(tablet.put("/me/push", phone.subscription | {"endpoint": f"{phone.hook.url}/tablet"}))
    challenge()
    assert len(phone.shown()) == 2
    ok(ben.delete("/sign-ins/current"))
    challenge()
    assert len(phone.shown()) == 3


def test_a_private_address_is_refused_as_a_webhooks_is(phone, aiko, ben, start, settings):
    strict = start(replace(settings, private_webhooks=False))
    there = aiko.through(create_app(strict))
    refused = there.put("/me/push", phone.subscription)
    assert refusal(refused) == refusal(there.patch("/me/notices", {"webhook_url": phone.hook.url}))
    assert refused.json["field"] == "endpoint"
    aiko.open_game(challenge=[ben.id])
    work_until_idle(strict)
    assert phone.shown() == []


def test_keys_that_fit_no_curve_are_refused(hook, ben):
    keys = {"p256dh": encoded(b"\4" + bytes(64)), "auth": encoded(bytes(16))}
    assert ben.put("/me/push", {"endpoint": hook.url, "keys": keys}).json["field"] == "keys"


def test_a_subscription_is_in_my_download_and_goes_with_my_account(phone, ben, redis, work):
    assert phone.hook.url in ben.get("/me/export").text
    ok(ben.delete("/me"))
    work()
    hashes = (redis.hgetall(key) for key in redis.scan_iter(_type="hash"))
    assert not any(phone.hook.url in str(each) for each in hashes)
