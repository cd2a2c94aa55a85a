import re

import pytest
from playwright.sync_api import expect

from tests.support.remote import eventually
from tests.support.server import serving


def challenge(host, guest):
    host.page.goto("/")
    host.press("Invite friends")
    host.page.get_by_label("A player’s name").fill(guest.name)
    host.finds_it_usable()
    host.press("Send the challenge")
    expect(host.page.locator(".seats")).to_contain_text("Waiting for an answer")


def test_two_who_know_only_each_others_names_get_to_their_first_moves(visit):
    aiko, ben = visit(phone=True).named("Aiko"), visit(phone=True).named("Ben", "/")
    challenge(aiko, ben)
    expect(ben.page.locator(".challenge h2")).to_have_text(f"{aiko.name} challenges you")
    expect(ben.page).to_have_title(re.compile(r"^\(1\) "))
    ben.finds_it_usable()
    ben.press("Accept")
    for each in (aiko, ben):
        expect(each.page.locator("#open-chat")).to_be_visible()
    for _ in range(2):
        mover = eventually(
            lambda: next((each for each in (aiko, ben) if each.game["your_turn"]), None)
        )
        mover.page.locator("#picture [role=button]").first.press("Enter")
        mover.confirms()
    assert aiko.game["id"] == ben.game["id"]


def test_a_declined_seat_goes_to_a_bot(visit):
    aiko, ben = visit(phone=True).named("Aiko"), visit().named("Ben", "/")
    challenge(aiko, ben)
    ben.press("Decline")
    expect(ben.page.locator(".challenge")).to_have_count(0)
    expect(aiko.page.locator(".seats .pill")).to_have_text("Declined")
    aiko.finds_it_usable()
    aiko.press("+ Easy bot")
    eventually(lambda: aiko.game["status"] == "active")


def test_twelve_tabs_leave_connections_over_and_all_keep_current(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    game = aiko.opens(game="spokes", seats=3)
    tabs = [aiko.context.new_page() for _ in range(11)]
    for n, tab in enumerate(tabs):
        tab.goto(f"/games/{game['id']}" if n < 7 else "/")
    ben.api("POST", f"/games/{game['id']}/join", {})
    ben.api("POST", "/games", {"game": "spokes", "challenge_names": [aiko.name]})
    for tab in (aiko.page, *tabs):
        expect(tab).to_have_title(re.compile(r"^\(1\) "))
        expect(tab.locator("main")).to_contain_text(ben.name)


def test_a_guest_carries_on_by_a_link(visit):
    aiko, phone = visit().named("Aiko"), visit(phone=True)
    aiko.page.goto("/settings")
    expect(aiko.page.get_by_label(re.compile("^account:"))).not_to_be_checked()
    aiko.press("Show a code")
    expect(aiko.page.locator("#device-link img")).to_be_visible()
    phone.page.goto(aiko.page.locator("#device-url").input_value())
    phone.finds_it_usable()
    phone.press("Carry on here")
    expect(phone.page.locator("h1")).to_have_text(f"Hello, {aiko.name}.")


def test_the_installed_app_has_its_icons_and_shows_no_board_when_offline(visit, tmp_path):
    with serving(tmp_path) as server:
        aiko = visit(phone=True, base_url=server.url, service_workers="allow").named("Aiko", "/")
        fetch = aiko.context.request.get
        manifest = fetch(aiko.page.locator("link[rel=manifest]").get_attribute("href")).json()
        assert manifest["display"] == "standalone"
        assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
        assert all(fetch(icon["src"]).ok for icon in manifest["icons"])
        aiko.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        aiko.opens(game="spokes", hot_seat=True)
    expect(aiko.page.locator("#connection")).to_be_visible()
    aiko.page.reload()
    expect(aiko.page.locator("h1").first).to_have_text("You are offline")
    expect(aiko.page.locator("svg")).to_have_count(0)


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "begins with https"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
        ("delete window.PushManager", "can’t show notices"),
    ],
)
def test_a_browser_that_cannot_subscribe_is_told_what_to_do(visit, script, advice):
    aiko = visit(phone=True).named("Aiko")
    aiko.page.add_init_script(script)
    aiko.page.goto("/settings")
    expect(aiko.page.locator("#push p[data-state]:visible")).to_contain_text(advice)
    expect(aiko.page.locator("#push-on")).to_be_hidden()
