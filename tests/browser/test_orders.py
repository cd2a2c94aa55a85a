from playwright.sync_api import expect

from tests.browser.test_war import ARMIES, unit


def at_one_table(host, *guests, **terms):
    host.opens(**terms)
    path = f"/games/{host.game['id']}"
    for guest in guests:
        guest.api("POST", f"{path}/join", {})
    for each in (host, *guests):
        each.page.goto(path)


def test_a_go_is_left_as_an_order_and_the_history_tells_of_it(visit):
    aiko, ben, chie = visit().named("Aiko"), visit(phone=True).named("Ben"), visit().named("Chie")
    # With one unit more, other tests' games from these armies are no copy of this running one.
    units = [*ARMIES, unit("own", "south", "saikai")]
    at_one_table(aiko, ben, chie, game="kanno", position={"units": units})
    ben.page.tap("text=Draft my next turn")
    ben.page.check("#standing")
    ben.page.tap("#area-kyo")
    ben.page.tap("#area-kaetsu")
    ben.finds_it_usable()
    ben.press("Save draft")
    expect(ben.page.locator("#draft")).to_contain_text("Your standing order: March Ashikaga")
    ben.finds_it_usable()

    aiko.confirms("#stop")

    expect(chie.page.locator("#status")).to_have_text("Your turn")
    expect(ben.page.locator("#draft")).to_have_count(0)
    expect(ben.page.locator("#news")).to_contain_text("to Kaetsu. (By standing order.)")


def test_a_draft_of_a_package_becomes_an_order_and_says_why_it_was_called_off(visit):
    aiko, ben = visit().named("Aiko"), visit(phone=True).named("Ben")
    at_one_table(aiko, ben, game="hex", options={"size": 5})
    ben.page.tap("text=Draft my next turn")
    ben.page.get_by_role("button", name="c3").tap()
    ben.press("Play it for me")
    expect(ben.page.locator("#draft")).to_contain_text("Your standing order:")

    aiko.page.get_by_role("button", name="c3").click()

    expect(ben.page.locator("#draft")).to_contain_text("called off: That move is not possible now.")
    expect(ben.page.locator("#status")).to_have_text("Your turn")


def test_choices_that_come_after_the_turn_was_played_are_not_drawn_on_the_old_board(visit):
    aiko = visit().named("Aiko")
    game = aiko.api("POST", "/games", {"game": "spokes", "seats": 1, "options": {"mode": "solo"}})
    path, placing = f"/games/{game['id']}", {"type": "place_bike", "space": "a10"}

    def play_first(route):
        aiko.api(
            "POST", f"{path}/commands", {"expected_version": game["version"], "command": placing}
        )
        route.continue_()

    aiko.page.route("**/stream?*", lambda route: None)
    aiko.page.route("**/choices?*", play_first, times=1)
    aiko.page.goto(path)

    expect(aiko.page.locator("#prompt")).to_contain_text("Tap a lit spoke on your wheel")
