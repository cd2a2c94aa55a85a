"""The cookie's name, and its renewal."""

import re
import time
from datetime import timedelta

import pytest
from itsdangerous import TimestampSigner

from service.app import create_app
from tests.support.client import ok


def sign_up(browser, name):
    csrf = re.search(r'csrf-token" content="(.*?)"', browser.get("/").text)[1]
    ok(browser.post("/api/v1/players", json={"name": name}, headers={"X-CSRFToken": csrf}))


def test_a_guest_keeps_their_account_after_visiting_another_store_on_the_host(app, start, redis):
    browser = app.test_client()
    sign_up(browser, "Aiko")
    first_store = {key: redis.dump(key) for key in redis.scan_iter()}
    redis.flushall()
    browser.application = create_app(start())
    sign_up(browser, "Visitor")
    redis.flushall()
    for key, value in first_store.items():
        redis.restore(key, 0, value)
    browser.application = app
    assert ok(browser.get("/api/v1/me"))["name"] == "Aiko"


def test_a_guest_who_keeps_visiting_outlasts_their_first_cookie(app, clock, monkeypatch):
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: clock() // 1000)
    browser = app.test_client()
    sign_up(browser, "Aiko")
    for _ in range(3):
        clock.advance(seconds=(app.permanent_session_lifetime - timedelta(days=1)).total_seconds())
        assert "Expires=" in browser.get("/lobby").headers["Set-Cookie"]
    assert ok(browser.get("/api/v1/me"))["name"] == "Aiko"


def test_only_the_first_page_of_a_day_renews_the_cookie(app, clock):
    browser = app.test_client()
    sign_up(browser, "Aiko")
    browser.get("/")
    clock.advance(days=1)
    paths = "/api/v1/me", "/icon-180.png", "/", "/"
    renewed = ["Set-Cookie" in browser.get(path).headers for path in paths]
    assert renewed == [False, False, True, False]


@pytest.mark.parametrize("ahead", [3, 30 * 86_400])
def test_a_cookie_outlasts_the_wrong_date_under_which_it_was_signed(app, monkeypatch, ahead):
    browser = app.test_client()
    with monkeypatch.context() as wrong:
        wrong.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + ahead)
        sign_up(browser, "Aiko")
    browser.get("/")
    assert browser.get("/api/v1/me").status_code == 200
