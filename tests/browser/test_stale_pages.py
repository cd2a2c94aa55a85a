"""A page that is out of date does no harm, and says so."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_over_weeks import seated
from tests.browser.test_race import ride_furthest
from tests.browser.visitor import Visitor
from tests.support.remote import eventually

DAY = {"initial": 86_400, "increment": 60, "cap": 86_400}


def test_a_page_acts_only_for_the_player_that_it_was_drawn_for(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    aiko.api("PUT", "/me/password", {"password": "correct horse"})
    ben.page.goto("/settings")
    asked = []
    ben.page.on("dialog", lambda dialog: asked.append(dialog.message))
    other_tab = Visitor(ben.context)
    other_tab.api("POST", "/sign-ins", {"name": aiko.name, "password": "correct horse"})

    ben.press("Erase my account")
    expect(ben.page.locator("#my-data .refusal")).to_contain_text("signed in or out since")
    expect(ben.page.locator("#expired")).to_be_visible()
    assert asked == [f"Erase the account of {ben.name}? This can’t be undone."]
    assert aiko.api("GET", "/me")["name"] == aiko.name


def test_a_page_drawn_signed_out_does_not_replace_a_guest(visit):
    first = visit()
    first.page.goto("/")
    guest = Visitor(first.context).named("Aiko", "/")
    first.page.fill("#name", "Somebody else")
    first.press("Play")
    expect(first.page.locator("#expired")).to_be_visible()
    assert guest.api("GET", "/me")["name"] == guest.name


def test_two_tabs_of_settings_keep_each_others_changes(visit):
    first = visit().named("Aiko")
    second = Visitor(first.context)
    for tab in (first, second):
        tab.page.goto("/settings")
    for tab, label in ((first, "When a game starts"), (second, "When a game ends")):
        tab.page.get_by_label(label).uncheck()
        with tab.page.expect_navigation():
            tab.press("Save notice settings")
    kinds = first.api("GET", "/me/notices")["kinds"]
    assert [kind for kind, on in kinds.items() if not on] == ["game_started", "game_over"]


def test_a_page_notices_a_connection_that_goes_silent(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    aiko.page.clock.install()
    held = {}
    aiko.page.route("**/stream?*", lambda route: held.update(route=route))  # never answered
    seated(aiko, [ben])
    eventually(lambda: aiko.page.evaluate("1") and held)
    ride_furthest(ben)
    expect(aiko.page.locator("#connection")).to_be_hidden()

    aiko.page.clock.fast_forward(23_000)
    expect(aiko.page.locator("#connection")).to_be_visible()
    aiko.page.unroute("**/stream?*")
    aiko.page.clock.fast_forward(23_000)
    expect(aiko.page.locator("#status")).to_have_text("Your turn")
    expect(aiko.page.locator("#connection")).to_be_hidden()


def test_one_stream_brings_chat_holidays_and_the_rematch(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    streams = []
    aiko.page.on("request", lambda request: streams.append(request.url))
    seated(aiko, [ben], clock=DAY)
    riders, path = aiko.page.locator(".riders"), f"/games/{ben.game['id']}"

    ben.api("POST", f"{path}/chat", {"text": "Off for a day"})
    expect(aiko.page.locator("#chat-log")).to_contain_text("Off for a day")
    soon = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    [holiday] = ben.api("POST", "/me/holidays", {"days": 1, "start": soon})["holidays"]
    expect(riders).to_contain_text("On holiday until")
    expect(riders.locator("[data-running]")).to_have_count(0)
    ben.api("DELETE", f"/me/holidays/{holiday['id']}")
    expect(riders).not_to_contain_text("On holiday until")

    ben.picks("Resign")
    ben.press("Rematch")
    expect(aiko.page.get_by_role("button", name="Join the rematch")).to_be_visible()
    assert sum(f"{path}/stream" in url for url in streams) == 1


def test_a_draft_stays_a_draft_when_my_turn_comes(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    seated(aiko, [ben])
    aiko.press("Draft my next turn")
    aiko.page.click("#space-d14")
    ride_furthest(ben)
    expect(aiko.page.get_by_text("It is your turn now.")).to_be_visible()
    version = aiko.game["version"]
    aiko.press("Save draft")
    expect(aiko.page.get_by_role("button", name="Play my draft")).to_be_visible()
    assert aiko.game["version"] == version


def test_next_game_goes_round_them_all_nearest_deadline_first(visit):
    aiko = visit().named("Aiko")
    solo = {"game": "spokes", "options": {"mode": "solo"}}
    games = {
        days: aiko.api("POST", "/games", solo | {"clock": DAY | {"initial": days * 86_400}})["id"]
        for days in (3, 1, 4, 2)
    }
    aiko.finds_listed("/", "#waiting li:nth-child(4)")
    for days in (1, 2, 3, 4, 1):
        expect(aiko.page.locator("#next-game")).to_have_attribute("href", f"/games/{games[days]}")
        with aiko.page.expect_navigation():
            aiko.press("Next game")


def test_a_holiday_is_booked_in_the_browsers_zone(visit):
    aiko = visit(timezone_id="Asia/Tokyo").named("Aiko")
    aiko.page.goto("/settings")
    today = datetime.now(UTC).date()
    for first, outcome in (
        (today - timedelta(2), "That day has passed"),
        (today + timedelta(9), "Call off"),
    ):
        aiko.page.get_by_label("First day").fill(first.isoformat())
        aiko.press("Book the holiday")
        expect(aiko.page.locator("#holidays")).to_contain_text(outcome)
    [holiday] = aiko.api("GET", "/me/holidays")["holidays"]
    assert holiday["start"] == f"{today + timedelta(8)}T15:00:00.000Z"
