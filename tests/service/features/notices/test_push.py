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
from service.features.accounts.store import MOST_SIGN_INS, TokenStore
from service.outbound import push
from tests.support.client import ok, refusal, to_move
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


def sent(phone, header):
    return [headers[header] for headers, _ in phone.hook.requests]


def claims_of(authorization):
    return json.loads(decoded(authorization.split(".")[1]))


@pytest.mark.parametrize(
    ("site", "mail_from", "expected"),
    [
        ("https://games.example.org", "v@example.org", "https://games.example.org"),
        ("http://Games.example.org:8000/club", "", "https://games.example.org"),
        ("http://127.0.0.1:8000", "V <v@example.org>", "mailto:v@example.org"),
        ("https://localhost", "v@localhost", "mailto:nobody@example.com"),
        ("https://club.local", "v@club.lan", "mailto:nobody@example.com"),
        ("https://[::1]", "", "mailto:nobody@example.com"),
    ],
)
def test_the_contact_is_a_public_https_or_mailto_address(site, mail_from, expected):
    assert push.contact(site, mail_from) == expected


def test_a_token_is_reused_and_is_replaced_before_it_expires(phone, challenge, clock):
    for hours in (0, 1, 4, 8):
        clock.advance(hours=hours)
        challenge()
        claims = claims_of(sent(phone, "Authorization")[-1])
        assert 3600 < claims["exp"] - clock() / 1000 <= 86_400
        assert claims["sub"] == "mailto:nobody@example.com"
    first, *later = sent(phone, "Authorization")
    assert [each == first for each in later] == [True, True, False]


def test_the_notices_of_one_game_share_a_topic_that_does_not_name_it(phone, challenge, ben, work):
    first, _ = challenge(), challenge()
    ok(ben.post(f"/games/{first['id']}/join"))
    work()
    one, other, *later = sent(phone, "Topic")
    assert {one} == {*later} != {other}
    assert re.fullmatch("[A-Za-z0-9_-]{32}", one)
    assert first["id"] not in one


@pytest.mark.parametrize(("seconds", "kept"), [(600, "600"), (5 * 86_400, "86400")])
def test_a_turn_is_kept_until_its_deadline_and_a_day_at_most(
    phone, aiko, ben, save, work, seconds, kept
):
    save(ben, kinds={"game_started": False})
    terms = {"initial": seconds, "increment": 1, "cap": seconds}
    game = aiko.open_game(ben, game="spokes", shuffle_seats=False, clock=terms)
    assert to_move(game, aiko, ben) == ben
    work()
    assert sent(phone, "TTL") == [kept]


def test_a_lapsed_subscription_is_reported_until_it_is_renewed(phone, challenge, ben):
    phone.hook.status = 410
    challenge()
    assert ok(ben.get("/me/push"))["lapsed"]
    assert ok(ben.get("/me/notices"))["deliveries"][0]["state"] == "failed"
    phone.hook.status = 201
    ok(ben.put("/me/push", phone.subscription | {"endpoint": f"{phone.hook.url}/2"}))
    assert not ok(ben.get("/me/push"))["lapsed"]
    challenge()
    assert len(phone.shown()) == 2


def test_a_subscription_that_is_turned_off_has_not_lapsed(phone, challenge, ben):
    phone.hook.status = 410
    challenge()
    ok(ben.delete("/me/push"))
    assert not ok(ben.get("/me/push"))["lapsed"]


def test_a_late_refusal_does_not_end_the_subscription_that_replaced_it(phone, challenge, ben):
    renewed = phone.subscription | {"endpoint": f"{phone.hook.url}/2"}
    phone.hook.status, phone.hook.before_answering = 410, lambda _: ben.put("/me/push", renewed)
    challenge()
    assert ok(ben.get("/me/push"))["endpoint"] == renewed["endpoint"]


def test_a_first_password_leaves_the_phone_signed_in_and_a_change_does_not(
    phone, challenge, ben, visitor
):
    key = ok(ben.post("/me/device-links"))["key"]
    laptop = replace(ben, token=ok(visitor.post("/sign-ins/link", {"key": key}))["token"])
    ok(laptop.put("/me/password", {"password": "correct horse"}))
    challenge()
    assert (ben.get("/me").status_code, len(phone.shown())) == (200, 1)
    ok(laptop.put("/me/password", {"password": "battery staple", "old_password": "correct horse"}))
    challenge()
    assert (ben.get("/me").status_code, len(phone.shown())) == (401, 1)


def test_many_later_sign_ins_leave_the_phone_signed_in(phone, ben, velodrome, clock):
    clock.advance(seconds=1)
    for _ in range(MOST_SIGN_INS):
        velodrome[TokenStore].end_oldest_sign_ins(ben.id, velodrome[TokenStore].issue(ben.id))
    assert len(velodrome[TokenStore].of(ben.id)) == MOST_SIGN_INS
    assert ok(ben.get("/me/push"))["endpoint"] == phone.hook.url
