"""Signing in through the club's OpenID Connect provider."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from service.app import create_app
from service.features.accounts.commands import AccountCommands
from service.features.accounts.sign_ins import SignInCommands
from service.settings import CannotStart, Settings
from tests.support.client import ok, refusal
from tests.support.provider import providing

PASSWORD = {"password": "sesame 12"}


@pytest.fixture(scope="module")
def issuer():
    with providing() as url:
        yield url


@pytest.fixture
def settings(redis, redis_url, issuer):
    club = {"oidc_issuer": issuer, "oidc_client_id": "velodrome", "oidc_client_secret": "hush"}
    return Settings(redis_url, rate_limits=False, **club)


class Browser:
    def __init__(self, app):
        self.client = app.test_client()

    def api(self, method, path, body=None):
        csrf = re.search(r'"csrf-token" content="(.+?)"', self.client.get("/sign-in").text)[1]
        headers = {"X-CSRFToken": csrf}
        return self.client.open(f"/api/v1{path}", method=method, json=body or {}, headers=headers)

    def way_back(self, member, route="/sign-ins/oidc", body=None):
        """The address to which the provider sends the browser, once the member has signed in."""
        there = ok(self.api("POST", route, body))["url"]
        return httpx.post(there, data={"sub": member}).headers["Location"]

    def signs_in(self, member, **body):
        return self.client.get(self.way_back(member, body=body))

    def links(self, member, **body):
        return self.client.get(self.way_back(member, "/me/oidc", body))

    def joins(self, member, name):
        assert self.signs_in(member).location.startswith("/sign-in/oidc/new")
        return ok(self.api("POST", "/players/oidc", {"name": name}))["id"]

    @property
    def player(self):
        return self.client.get("/api/v1/me").json.get("id")


@pytest.fixture
def browser(app):
    return lambda: Browser(app)


def test_a_member_is_known_by_subject_and_never_by_mail(browser):
    jo, al, again = browser().joins("jo", "Jo"), browser().joins("al", "Al"), browser()

    assert again.signs_in("jo", next="/lobby").location == "/lobby"
    assert again.player == jo != al
    assert again.signs_in("jo", next="//elsewhere.example").location == "/"


def test_the_request_has_pkce_a_state_and_a_nonce_and_needs_a_page(browser, visitor):
    query = parse_qs(urlsplit(ok(browser().api("POST", "/sign-ins/oidc"))["url"]).query)
    assert query["code_challenge_method"] == ["S256"]
    assert query.keys() >= {"code_challenge", "state", "nonce"}
    assert refusal(visitor.post("/sign-ins/oidc")) == (403, "csrf_failed")


def test_the_same_subject_at_another_issuer_is_somebody_else(browser, start, settings):
    browser().joins("jo", "Jo")
    with providing() as other:
        elsewhere = Browser(create_app(start(replace(settings, oidc_issuer=other))))
        assert elsewhere.signs_in("jo").location.startswith("/sign-in/oidc/new")


def test_no_account_is_made_without_the_provider_or_long_after(browser, clock):
    late = browser()
    assert refusal(late.api("POST", "/players/oidc", {"name": "Jo"})) == (400, "sign_in_failed")
    late.signs_in("jo")
    clock.advance(seconds=3600)
    assert refusal(late.api("POST", "/players/oidc", {"name": "Jo"})) == (400, "sign_in_failed")


def test_abandoned_sign_ins_do_not_fill_the_cookie(browser, app):
    laptop = browser()
    sizes = []
    for _ in range(5):
        ok(laptop.api("POST", "/sign-ins/oidc"))
        sizes.append(len(laptop.client.get_cookie(app.config["SESSION_COOKIE_NAME"]).value))
    assert max(sizes) < sizes[0] + 50


def test_an_issuer_that_answers_with_other_json_is_unavailable(start, settings, issuer):
    wrong = Browser(create_app(start(replace(settings, oidc_issuer=f"{issuer}/jwks?"))))
    assert refusal(wrong.api("POST", "/sign-ins/oidc")) == (503, "provider_unavailable")


def test_two_tabs_make_one_account(browser):
    slow = browser()
    slow.signs_in("jo")
    browser().joins("jo", "Jo")
    assert refusal(slow.api("POST", "/players/oidc", {"name": "Twin"})) == (422, "already_linked")


def test_a_player_links_and_unlinks_without_being_locked_out(browser):
    home, away = browser(), browser()
    me = ok(home.api("POST", "/players", {"name": "Aiko"}))["id"]
    home.links("jo")
    away.signs_in("jo")
    assert away.player == me
    assert "loses this account" not in home.client.get("/settings").text

    assert refusal(home.api("DELETE", "/me/oidc")) == (422, "no_other_way_in")
    ok(home.api("PUT", "/me/password", PASSWORD))
    assert refusal(home.api("DELETE", "/me/oidc")) == (403, "wrong_password")
    ok(home.api("DELETE", "/me/oidc", PASSWORD))

    assert browser().signs_in("jo").location.startswith("/sign-in/oidc/new")
    assert refusal(home.api("POST", "/me/oidc")) == (403, "wrong_password")


def test_a_link_goes_only_to_whoever_asked_and_only_if_it_is_free(browser):
    browser().joins("jo", "Jo")
    shared = browser()
    ok(shared.api("POST", "/players", {"name": "Aiko"}))
    assert "belongs to another account" in shared.links("jo").text

    back = shared.way_back("al", "/me/oidc")
    ok(shared.api("POST", "/players", {"name": "Ben"}))

    assert shared.client.get(back).status_code == 422
    assert browser().signs_in("al").location.startswith("/sign-in/oidc/new")


@pytest.mark.parametrize("unlinked", [False, True])
def test_a_ban_holds(browser, velodrome, unlinked):
    home, again = browser(), browser()
    me = home.joins("jo", "Jo")
    if unlinked:
        ok(home.api("PUT", "/me/password", PASSWORD))
        ok(home.api("DELETE", "/me/oidc", PASSWORD))
    velodrome[AccountCommands].ban(me)

    assert "banned" in again.signs_in("jo").text
    assert again.player is None
    ok(again.api("POST", "/players", {"name": "Somebody else"}))
    assert "banned" in again.links("jo").text


def test_while_sign_up_is_closed_members_get_one_account_if_the_host_allows(start, settings):
    closed = Browser(create_app(start(replace(settings, sign_up=False))))
    assert "Sign-up is closed" in closed.signs_in("jo").text

    member = Browser(create_app(start(replace(settings, sign_up=False, oidc_sign_up=True))))
    assert refusal(member.api("POST", "/players", {"name": "Jo"})) == (422, "sign_up_closed")
    me = member.joins("jo", "Jo")
    closed.signs_in("jo")
    assert closed.player == me
    ok(member.api("PUT", "/me/password", PASSWORD))
    ok(member.api("DELETE", "/me/oidc", PASSWORD))
    assert "You have an account" in member.signs_in("jo").text


def test_erasure_and_a_password_reset_end_the_link(browser, velodrome, issuer, work, redis):
    jo, al = browser(), browser()
    jo.joins("jo", "Jo")
    assert ok(jo.api("GET", "/me/export"))["personal"]["linked_to"] == issuer
    ok(jo.api("DELETE", "/me"))
    work()
    assert not [*redis.scan_iter("*:identities")]

    key = velodrome[SignInCommands].reset_path(al.joins("al", "Al")).removeprefix("/reset/")
    ok(al.api("POST", "/sign-ins/reset", {"key": key} | PASSWORD))

    assert browser().signs_in("al").location.startswith("/sign-in/oidc/new")


@pytest.mark.parametrize(
    "given",
    [
        {"oidc_issuer": "https://id.example"},
        {"oidc_issuer": "http://id.example", "oidc_client_id": "v"},
        {"oidc_issuer": "http://localhost.example", "oidc_client_id": "v"},
    ],
)
def test_half_a_provider_or_one_without_tls_stops_the_start(given):
    with pytest.raises(CannotStart, match="OIDC_ISSUER"):
        Settings("", **given)
