"""Rate limits, CSRF, the cookie and the content security policy."""

import re
from dataclasses import replace

import pytest

from service.app import create_app
from service.features.accounts import passwords
from service.features.accounts.commands import MOST_TOKENS
from tests.support.client import Client, ok, refusal


@pytest.fixture
def limited(start, settings, monkeypatch):
    monkeypatch.setattr(passwords, "hashed", lambda _: "quick")
    monkeypatch.setattr(passwords, "matches", lambda *_: False)
    return Client(create_app(start(replace(settings, rate_limits=True))))


def coming_from(address, forwarded=None):
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    return {"environ_base": {"REMOTE_ADDR": address}, "headers": headers}


def guess(client, name, *origin):
    return client.post("/sign-ins", {"name": name, "password": "guess"}, **coming_from(*origin))


def page_token(browser):
    return {"X-CSRFToken": re.search(r'csrf-token" content="(.*?)"', browser.get("/").text)[1]}


def test_a_club_signs_up_behind_one_address_but_a_flood_does_not(limited):
    answers = [limited.post("/players", {"name": f"Rider {n}"}) for n in range(201)]
    assert {answer.status_code for answer in answers[:200]} == {201}
    assert refusal(answers[-1]) == (429, "rate_limited")
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 3600
    ok(limited.post("/players", {"name": "Aiko"}, **coming_from("127.0.0.1", "192.0.2.1")))


def test_guesses_at_one_name_are_limited_from_wherever_they_come(limited):
    assert {guess(limited, "Aiko", f"192.0.2.{n}").status_code for n in range(10)} == {401}
    assert refusal(guess(limited, "ＡIKO", "192.0.2.99")) == (429, "rate_limited")
    assert guess(limited, "Ben", "192.0.2.99").status_code == 401


def test_guesses_from_one_network_are_limited_whomever_it_claims_to_forward(limited):
    answers = [guess(limited, f"p{n}", f"2001:db8::{n}", f"192.0.2.{n}") for n in range(201)]
    assert [answer.status_code for answer in answers] == [401] * 200 + [429]


def test_a_malformed_sign_in_is_a_bad_request(limited):
    for body in (b"", b"[", b"[]", b'{"name": 1}', b"\xff"):
        assert refusal(limited.post("/sign-ins", data=body)) == (400, "invalid_request")


def test_password_changes_and_tokens_are_limited_for_each_player(limited):
    aiko, ben = limited.sign_up("Aiko", password="correct horse"), limited.sign_up("Ben")
    body = {"password": "battery staple"}
    assert [aiko.put("/me/password", body).status_code for _ in range(11)] == [403] * 10 + [429]
    ok(ben.put("/me/password", body))
    answers = [ben.post("/me/tokens", {"name": "script"}) for _ in range(MOST_TOKENS + 1)]
    assert [answer.status_code for answer in answers] == [201] * MOST_TOKENS + [422]


def test_limits_can_be_lifted_and_add_no_hook_to_other_routes(visitor, limited):
    assert {guess(visitor, "Aiko", "192.0.2.1").status_code for _ in range(11)} == {401}
    for hooks in ("before_request_funcs", "after_request_funcs", "teardown_request_funcs"):
        assert len(getattr(limited.app, hooks)[None]) == len(getattr(visitor.app, hooks)[None])


def test_a_cookie_changes_nothing_without_its_own_pages_token(app):
    browser = app.test_client()
    own, foreign = page_token(browser), page_token(app.test_client())
    stale = browser.post("/api/v1/players", json={"name": "Aiko"}, headers=foreign)
    assert refusal(stale) == (403, "csrf_failed")
    ok(browser.post("/api/v1/players", json={"name": "Aiko"}, headers=own))
    for headers in ({}, foreign):
        assert refusal(browser.delete("/api/v1/me", headers=headers)) == (403, "csrf_failed")
    ok(browser.delete("/api/v1/me", headers=own))


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_kept_from_scripts_and_other_sites(start, settings, scheme):
    browser = create_app(start(replace(settings, public_url=f"{scheme}://localhost"))).test_client()
    answer = browser.post("/api/v1/players", json={"name": "Aiko"}, headers=page_token(browser))
    flags = set(answer.headers["Set-Cookie"].split("; "))
    assert {"HttpOnly", "SameSite=Lax"} <= flags
    assert ("Secure" in flags) == (scheme == "https")


def test_every_kind_of_answer_forbids_inline_scripts_and_framing(app):
    for path in ("/sign-in", "/settings", "/reset/x", "/nowhere", "/api/v1/me"):
        policy = app.test_client().get(path).headers["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy


def test_signing_in_leads_to_no_other_site(app):
    assert 'data-then="/"' in app.test_client().get("/sign-in?next=//example.org").text
