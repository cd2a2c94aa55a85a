import re

import pytest
from playwright.sync_api import expect

CLOCK = {"initial": 86400, "increment": 86400, "cap": 86400}


def test_a_name_that_is_being_typed_outlives_the_filling_of_a_seat(visit):
    host, newcomer = visit().named("Aiko"), visit()
    host.opens(game="spokes", seats=3)
    newcomer.page.goto(host.page.url)
    newcomer.page.fill("#name", "Be")
    host.press("+ Easy bot")
    expect(newcomer.page.locator(".seats")).to_contain_text("Easy bot")
    newcomer.page.keyboard.type("n")
    expect(newcomer.page.locator("#name")).to_have_value("Ben")


def test_strangers_meet_in_the_lobby_chat_and_mute(visit):
    aiko, ben = visit().named("Aiko"), visit(phone=True).named("Ben")
    game = aiko.opens(game="spokes", seats=2)
    expect(aiko.page.locator("#open-chat")).to_be_hidden()
    listing = ben.finds_listed("/lobby", f"#open a[href='/games/{game['id']}']")
    ben.finds_it_usable()
    listing.click()
    ben.press("Take a seat")

    expect(ben.page.locator("#open-chat")).to_be_visible()
    aiko.press("Chat")
    ben.page.route("**/chat?*", lambda route: route.abort())
    aiko.page.get_by_label("Message", exact=True).fill("<b>Hello</b>")
    with ben.page.expect_event("requestfailed"):
        aiko.page.keyboard.press("Enter")
    ben.page.wait_for_timeout(500)  # until the stream has nothing more to tell
    ben.page.unroute("**/chat?*")
    expect(ben.page.locator("#unread")).to_have_text("1")
    ben.page.tap("#open-chat")
    expect(ben.page.locator("#unread")).to_be_hidden()
    expect(ben.page.locator("#chat-log p")).to_have_text("<b>Hello</b>")
    ben.page.click("#chat-muting summary")
    ben.finds_it_usable()
    ben.press(f"Mute {aiko.name}")
    expect(ben.page.locator("#chat-log p")).to_have_count(0)
    ben.press(f"Unmute {aiko.name}")
    ben.page.locator("#chat-log a:not(.report)").click()
    expect(ben.page.locator("h1")).to_have_text(aiko.name)
    ben.finds_it_usable()


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_the_title_counts_my_turns_and_a_one_row_masthead_leads_to_the_next(visit, locale):
    hana = visit(phone=True, locale=locale).named("Hana")
    first = hana.opens(game="spokes", options={"mode": "solo"}, clock=CLOCK)
    hana.opens(game="spokes", options={"mode": "solo"})
    expect(hana.page).to_have_title(re.compile(r"^\(2\) "))
    assert hana.page.locator(".masthead").bounding_box()["height"] == 44
    hana.page.click("#next-game")
    expect(hana.page).to_have_url(re.compile(first["id"]))

    hana.finds_listed("/", "#waiting li:nth-child(2)")
    expect(hana.page.locator("#waiting li")).to_have_count(2)
    expect(hana.page.locator("#waiting time[data-show=moment]")).to_have_count(1)
    hana.page.click("#menu summary")
    hana.finds_it_usable()
