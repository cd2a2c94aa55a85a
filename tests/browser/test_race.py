import re

import pytest
from playwright.sync_api import expect

from domain.games.spokes.track import layouts
from domain.games.spokes.wheel import COLOURS


def ride_furthest(rider):
    """Three taps: a slot, a lit space, confirm. On the grid there is no slot."""
    page = rider.page
    page.wait_for_selector("#composer[data-ready]")
    best = rider.api("GET", f"/games/{rider.game['id']}/choices")["choices"][0]["command"]
    if best["type"] == "take_turn":
        page.click(f"#slot-{best['bike']}-{best['slot']}")
    page.locator(".target").first.click()
    rider.confirms()


def ride_to_the_last_turn(game, riders):
    """Give the best moves through the API, with the pages shut, until the next one would win."""
    path = f"/games/{game['id']}"
    for rider in riders:
        rider.page.goto("about:blank")
    while True:
        mover = to_move(game, riders)
        best = mover.api("GET", f"{path}/choices")["choices"][0]
        if best["to_go"] == 0:
            break
        move = {"expected_version": game["version"], "command": best["command"]}
        game = mover.api("POST", f"{path}/commands", move)
    for rider in riders:
        rider.page.goto(path)
    return mover


def to_move(game, riders):
    name = game["seats"][game["waiting_for"][0]]["player"]["name"]
    return next(rider for rider in riders if rider.name == name)


def race_from(rider, bikes, white=(), **terms):
    """Every spoke is sky but those that are white, and slot 0 holds white."""
    spokes = dict.fromkeys(layouts()["classic"]["spokes"], "sky") | dict.fromkeys(white, "white")
    usual = {"crossings": 1, "wheel": COLOURS, "marker": 5}
    bikes = [usual | {"seat": seat} | bike for seat, bike in enumerate(bikes)]
    position = {"spokes": spokes, "bikes": bikes}
    game = rider.opens(game="spokes", position=position, **{"hot_seat": True} | terms)
    rider.page.wait_for_selector("#composer[data-ready]")
    return game


def test_two_friends_race_from_an_invitation_to_the_finish(visit):
    host = visit().named("Aiko", "/")
    host.page.click("a[href='/new/spokes?with=friends']")
    host.page.check("[name=visibility]")
    host.press("Get the invite link")
    link = host.page.input_value("#invite-link")
    expect(host.page.locator(".notice pre")).to_contain_text("--public-url")
    friend = visit(phone=True).named("<b>Ben</b>", at=link)  # and is seated without another tap
    expect(host.page.locator("#stage")).to_be_visible()

    riders = host, friend
    for _ in range(6):  # Each lines up and rides twice.
        mover = to_move(game := host.game, riders)
        mover.sees_version(game["version"])
        ride_furthest(mover)
        host.sees_version(mover.game["version"])
    mover = ride_to_the_last_turn(host.game, riders)
    ride_furthest(mover)

    game = mover.game
    winner = game["seats"][game["result"]["winners"][0]]["player"]["name"]
    for each in riders:
        expect(each.page.locator("#status")).to_contain_text(f"Won by {winner}")
        expect(each.page.locator("#history")).to_contain_text(friend.name)


def test_a_newcomer_races_a_bot_by_keyboard_alone(visit):
    rider = visit(reduced_motion="no-preference").named("Chie", "/")
    page = rider.page

    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reached {selector}")

    tab_to(".ways button.primary")
    page.wait_for_selector("#composer[data-ready]")
    for first in (".target", "[data-slot]"):
        version = rider.game["version"]
        if first == ".target":
            tab_to(first)
        else:  # the next turn brings the keyboard to the wheel
            expect(page.locator("[data-slot]:focus")).to_be_visible()
            version = rider.game["version"]
            page.keyboard.press("Enter")
            expect(page.locator(".target:focus")).to_be_visible()
            page.keyboard.press("Enter")
        expect(page.locator("#confirm")).to_be_focused()
        page.keyboard.press("Enter")
        rider.sees_version(version + 1)
    expect(page.locator("#history")).to_contain_text(f"{rider.name} laid")


def test_the_keyboard_keeps_its_place_when_one_player_moves_twice_running(visit):
    rider = visit().named("Chie")
    rider.opens(game="spokes", seats=2, hot_seat=True)
    page = rider.page
    page.locator(".target").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator("#confirm")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".target:focus")).to_be_visible()


def test_the_preview_shows_a_slipstream_a_spent_burst_and_a_win(visit):
    rider = visit().named("Dai")
    game = race_from(rider, [{"space": "a9", "crossings": 3, "burst": True}, {"space": "b13"}])
    rider.page.click("#slot-0-0")
    expect(rider.page.locator("#space-b13")).to_have_attribute(
        "aria-label", re.compile("Slipstream")
    )
    expect(rider.page.locator(".tags")).to_contain_text("↩")
    expect(rider.page.locator("#space-a1")).to_have_text("★")
    promises = {"b13": "Slipstream: fall back", "a1": "It spends your burst. That wins the race!"}
    for space, promise in promises.items():
        rider.page.click(f"#space-{space}")
        expect(rider.page.locator("#prompt")).to_contain_text(promise)
    assert rider.api("GET", f"/games/{game['id']}")["version"] == game["version"]


def test_a_loop_is_entered_spoke_by_spoke_and_a_refusal_keeps_it(visit):
    rider = visit(phone=True).named("Emi")
    page = rider.page
    race_from(rider, [{"space": "a1"}, {"space": "d14"}], white=["a2-b1", "a1-b1", "a1-b16"])
    page.tap("#slot-0-0")
    rider.press("Spoke by spoke")
    for space in ["a2", "b1", "a1", "a10"]:
        page.tap(f"#space-{space}")
    expect(page.locator("#refusal")).to_have_text("Spoke a1-a10 is sky blue, but you ride white.")
    expect(page.locator("#confirm")).to_be_disabled()
    rider.press("Back")
    page.tap("#space-b16")
    rider.confirms()
    assert rider.game["position"]["bikes"][0]["last_route"] == ["a1", "a2", "b1", "a1", "b16"]


def test_a_dropped_connection_keeps_the_turn_and_catches_up(visit):
    rider, watcher = visit().named("Fumi"), visit()
    game = race_from(rider, [{"space": "a1"}, {"space": "d14"}])
    watcher.page.route("**/stream*", lambda route: route.abort())
    watcher.page.goto(rider.page.url)
    expect(watcher.page.locator("#connection")).to_be_visible()

    rider.page.click("#slot-0-0")
    rider.page.click("#space-a2")
    expect(rider.page.locator("#prompt")).to_contain_text("Lay white")
    rider.context.set_offline(True)
    rider.press("Confirm")
    expect(rider.page.locator("#trouble")).to_contain_text("Nothing is lost")
    rider.context.set_offline(False)
    rider.confirms()

    watcher.page.unroute("**/stream*")
    watcher.sees_version(game["version"] + 3)
    expect(watcher.page.locator("#connection")).to_be_hidden()


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "ja")])
def test_a_race_is_usable_on_a_phone(visit, scheme, locale):
    rider = visit(phone=True, color_scheme=scheme, locale=locale).named("Gen")
    race_from(rider, [{"space": "b1", "burst": True}, {"space": "d14"}], white=["a2-a3"])
    rider.page.tap("#slot-0-0")
    rider.page.tap("#space-a3")
    rider.finds_it_usable()


def test_spoke_by_spoke_is_a_few_keys_from_the_board_and_arrows_choose_a_space(visit):
    rider = visit().named("Hana")
    page = rider.page
    race_from(rider, [{"space": "c1", "burst": True}, {"space": "d14"}])
    page.focus("#slot-0-0")
    page.keyboard.press("Enter")
    assert page.locator(".target").count() > 10
    best = page.locator(".target:focus").get_attribute("id")
    page.keyboard.press("ArrowRight")
    assert page.locator(".target:focus").get_attribute("id") != best
    for _ in range(5):  # zoom, three slots, and there
        page.keyboard.press("Tab")
    expect(page.locator("#by-hand")).to_be_focused()


def test_either_bike_is_chosen_and_the_history_says_which(visit):
    rider = visit(phone=True).named("Ichi")
    bikes = [{"seat": n % 2, "space": space} for n, space in enumerate(["a1", "c1", "d1", "d14"])]
    race_from(rider, bikes, options={"mode": "two_bikes"})
    rider.press("1B")
    rider.page.tap("#slot-2-0")
    rider.page.tap("#space-d2")
    expect(rider.page.locator("#prompt")).to_contain_text("Bike 1B: Lay white on d1-d2")
    rider.confirms()
    expect(rider.page.locator("#latest")).to_contain_text("(bike 1B) laid white on d1-d2")
