"""Signing in at a provider that others wrote, on a server whose sign-up is closed."""

from contextlib import ExitStack
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.provider import providing
from tests.support.server import serving

BUTTON = "Sign in with localhost"


@pytest.fixture(scope="module")
def provider():
    """Closing it takes the provider down, and entering `providing` again brings it back."""
    with ExitStack() as running:
        running.issuer = running.enter_context(providing())
        yield running


@pytest.fixture(scope="module")
def site(chromium, provider, tmp_path_factory):
    names = {"ISSUER": provider.issuer, "CLIENT_ID": "v", "CLIENT_SECRET": "hush", "SIGN_UP": "on"}
    env = {f"VELODROME_OIDC_{key}": value for key, value in names.items()}
    with serving(tmp_path_factory.mktemp("club"), env=env | {"VELODROME_SIGN_UP": "off"}) as server:
        yield server.url


@pytest.fixture
def arrive(visit, site, provider):
    """A phone that loads nothing but the two servers, since the provider's page names a CDN."""

    def phone():
        who = visit(phone=True)
        outside = lambda url: not url.startswith((site, provider.issuer))  # noqa: E731
        who.context.route(outside, lambda route: route.abort())
        return who

    return phone


def to_the_provider(who):
    who.page.goto("/sign-in?next=/settings")
    who.press(BUTTON)
    who.page.wait_for_url("**/oauth2/authorize?*")
    return who.page.url


def way_back(who, member):
    """Sign in at the provider, and return where it would send the browser."""
    answer = who.context.request.post(to_the_provider(who), form={"sub": member}, max_redirects=0)
    return answer.headers["location"]


def is_signed_in(who):
    return who.context.request.get("/api/v1/me").ok


def test_a_member_chooses_a_name_and_later_signs_in_on_another_phone(arrive):
    jo, again = arrive(), arrive()
    to_the_provider(jo)
    jo.page.get_by_role("button", name="jo", exact=True).click()
    expect(jo.page.locator("#name")).to_have_value("Jo")
    jo.finds_it_usable()
    jo.press("Continue")
    expect(jo.page.locator("#provider")).to_contain_text("Your account is linked.")

    again.page.goto(way_back(again, "jo"))

    expect(again.page.get_by_role("heading", name="Signed in as Jo")).to_be_visible()


def test_a_wrong_state_signs_nobody_in(arrive):
    thief, victim = arrive(), arrive()
    to_the_provider(victim)

    victim.page.goto(way_back(thief, "al"))

    expect(victim.page.get_by_role("alert").last).to_contain_text("began in another browser")
    assert victim.page.goto("/sign-in/oidc/new").url.endswith("/sign-in?next=/")
    assert not is_signed_in(victim)


def test_a_code_works_once(arrive):
    first, second = arrive(), arrive()
    used = way_back(first, "al")
    first.page.goto(used)
    expect(first.page.locator("#name")).to_have_value("Al")
    [state], [code] = (
        parse_qs(urlsplit(to_the_provider(second)).query)["state"],
        parse_qs(urlsplit(used).query)["code"],
    )

    second.page.goto(f"/sign-in/oidc?{urlencode({'code': code, 'state': state})}")
    first.page.goto(used)

    expect(second.page.get_by_role("alert").last).to_contain_text("did not sign you in")
    expect(first.page.get_by_role("alert").last).to_contain_text("has expired")
    assert not is_signed_in(second)


def test_a_provider_that_is_down_is_said_to_be(arrive, provider):
    early, late = arrive(), arrive()
    back = way_back(early, "al")
    provider.close()
    try:
        assert early.page.goto(back).status == 503
        late.page.goto("/sign-in")
        late.press(BUTTON)
        for who in (early, late):
            expect(who.page.get_by_text("provider can’t be reached")).to_be_visible()
    finally:
        provider.enter_context(providing(urlsplit(provider.issuer).port))
