"""After signing in or up, the action that asked for it goes on."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import Visitor, unused

PASSWORD = "correct horse"
CUP = {"name": "Cup", "game": "spokes", "format": {"type": "swiss", "rounds": 2}}


@pytest.fixture
def aiko(visit):
    aiko = visit(phone=True).named("Aiko")
    aiko.api("PUT", "/me/password", {"password": PASSWORD})
    return aiko


def signs_in(visitor, name, password=PASSWORD):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.page.locator("form[data-api='POST /sign-ins'] [type=password]").fill(password)
    visitor.page.keyboard.press("Enter")


def test_a_name_or_a_sign_in_takes_the_seat_that_asked_for_it(visit, aiko):
    host, newcomer, returning = visit().named("Host"), visit(), visit(phone=True)
    game = host.opens(game="spokes", seats=4, visibility="private")
    link = f"/games/{game['id']}?invite={game['invite']}"
    returning.page.goto(link)
    newcomer.named("Ben", link)
    expect(returning.page.locator(".seats")).to_contain_text(newcomer.name)
    returning.finds_it_usable()
    returning.press("Played before? Sign in")
    signs_in(returning, aiko.name)
    expect(returning.page.locator(".seats")).to_contain_text(aiko.name)
    assert returning.page.url.endswith(link)


def test_a_visitor_who_went_elsewhere_is_not_seated_later(visit, aiko):
    host, visitor = visit().named("Host"), visit()
    path = f"/games/{host.opens(game='spokes', seats=2)['id']}"
    visitor.page.goto(path)
    visitor.press("Played before? Sign in")
    visitor.press("Lobby")
    visitor.page.wait_for_url("**/lobby")
    visitor.page.goto(f"/sign-in?next={path}")
    signs_in(visitor, aiko.name)
    visitor.page.wait_for_url(lambda url: url == host.page.url)
    expect(visitor.page.locator("form[data-api$='/join']:not([aria-busy])")).to_be_visible()
    assert host.api("GET", path)["status"] == "open"


def test_a_name_enters_the_tournament(visit, aiko):
    path = f"/tournaments/{aiko.api('POST', '/tournaments', CUP)['id']}"
    newcomer = visit(phone=True)
    newcomer.page.goto(path)
    newcomer.page.click("#enter summary")
    newcomer.page.fill("#name", unused("Ben"))
    newcomer.press("Continue")
    expect(newcomer.page.locator("#my-part")).to_contain_text("You are entered")


def test_a_name_starts_the_daily(visit):
    expect(visit().named("Ben", "/daily").page.locator("#composer")).to_be_visible()


@pytest.mark.parametrize(
    ("page", "field"),
    [
        ("/new/spokes?with=bots", "#players"),
        ("/tournaments/new", "[name=name]"),
        ("/archive", "#import [type=file]"),
    ],
)
def test_a_name_leads_to_the_form_that_asked_for_it(visit, page, field):
    newcomer = visit(phone=True)
    newcomer.page.goto(page)
    if page == "/archive":
        newcomer.page.click("#import summary")
    newcomer.page.fill("#name", unused("Ben"))
    with newcomer.page.expect_navigation():
        newcomer.press("Continue")
    expect(newcomer.page.locator(field)).to_be_focused()
    expect(newcomer.page.locator(field)).to_be_in_viewport()


def test_a_newcomer_who_is_sent_to_sign_in_gives_a_name_and_arrives(visit):
    newcomer = visit(phone=True)
    newcomer.page.goto("/settings")
    newcomer.page.get_by_text("New here?").click()
    newcomer.finds_it_usable()
    newcomer.page.fill("#name", unused("Ben"))
    newcomer.press("Continue")
    expect(newcomer.page.locator("h1")).to_have_text("Settings")


@pytest.mark.parametrize("lapse", ["signed out elsewhere", "cookie lost"])
def test_a_form_pressed_after_the_sign_in_has_ended_is_sent_on_signing_in(aiko, lapse):
    page = aiko.page
    page.goto("/tournaments/new")
    page.get_by_label("Name of the tournament").fill("Winter cup")
    if lapse == "cookie lost":
        aiko.context.clear_cookies()
    else:
        aiko.api("DELETE", "/sign-ins/current")
    aiko.press("Create the tournament")
    expect(page.get_by_role("dialog").get_by_label("Your name")).to_be_focused()
    signs_in(aiko, aiko.name, "wrong")
    expect(page.get_by_label("Password")).to_have_accessible_description(
        "The name or the password is wrong."
    )
    aiko.finds_it_usable()
    signs_in(aiko, aiko.name)
    expect(page.locator("#console h1")).to_have_text("Winter cup")


def test_nothing_is_sent_for_somebody_else_or_without_signing_in(visit, aiko):
    ben = visit().named("Ben")
    ben.page.goto("/settings")
    ben.context.clear_cookies()
    refused = ben.page.locator("#my-data .refusal")
    ben.press("Erase my account")
    ben.press("Not now")
    expect(refused).to_contain_text("signed in or out since")
    ben.press("Erase my account")
    signs_in(ben, aiko.name)
    expect(refused).to_contain_text("signed in or out since")
    expect(ben.page.locator("#expired")).to_be_visible()
    assert aiko.api("GET", "/me")["name"] == aiko.name


def test_a_download_goes_on_after_signing_in(aiko):
    aiko.page.goto("/settings")
    aiko.context.clear_cookies()
    aiko.press("Download my data")
    with aiko.page.expect_download() as download:
        signs_in(aiko, aiko.name)
    assert download.value.suggested_filename == "velodrome-my-data.json"
    assert aiko.name in download.value.path().read_text()


def test_a_live_page_comes_back_to_life_with_its_player(visit, aiko):
    path = f"/tournaments/{aiko.api('POST', '/tournaments', CUP)['id']}"
    ben = visit().named("Ben")
    aiko.page.goto(f"{path}/console?tab=entrants")
    aiko.context.clear_cookies()
    ben.api("POST", f"{path}/entrants", {})
    expect(aiko.page.locator("#expired")).to_be_visible()
    other_tab = Visitor(aiko.context)
    other_tab.api("POST", "/sign-ins", {"name": aiko.name, "password": PASSWORD})

    aiko.page.fill("#newcomer", aiko.name)
    aiko.press("Add")
    expect(aiko.page.locator(".entrant")).to_have_count(2)
    expect(aiko.page.locator("#expired")).to_be_hidden()
    chie = visit().named("Chie")
    chie.api("POST", f"{path}/entrants", {})
    expect(aiko.page.locator(".entrant")).to_have_count(3)
