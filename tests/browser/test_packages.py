"""Games that are installed as packages, played by tapping their pictures."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_one_screen import OUT_OF_SIGHT, SCREENS, resize, tap_one_in_sight
from tests.browser.visitor import box
from tests.support.games import EXAMPLES
from tests.support.packages import with_kamakura, with_pig, with_sliders
from tests.support.remote import eventually
from tests.support.server import serving

SMALLEST = {"hex": ("size", "5"), "goofspiel": ("cards", "3"), "liars_dice": ("dice", "1")}


@pytest.fixture(scope="module")
def with_packages(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    environment, *_ = (each(folder / "site") for each in (with_pig, with_sliders, with_kamakura))
    with serving(folder / "data", env=environment) as server:
        yield server.url


def is_up_to_me(game):
    """No bot is about to redraw the page."""
    return game["result"] or (game["your_turn"] and len(game["waiting_for"]) == 1)


def take_a_turn(player):
    """Tap something that is lit. In Liar's Dice, call if there is a bid, and else make one."""
    page, game = player.page, player.game
    if not page.locator("#moves button").count():
        tap_one_in_sight(page, ".tap")
    if game["game"] == "liars_dice":
        page.locator("#moves button").first.tap()
    player.sees_version(game["version"] + 1)


@pytest.mark.parametrize(("name", "locale"), [*zip(EXAMPLES, ["en", "ja", "en"], strict=True)])
def test_a_visitor_plays_an_example_to_its_end(visit, name, locale):
    player, (option, value) = visit(phone=True, locale=locale), SMALLEST[name]
    page = player.page
    page.goto("/")
    page.click(f"#learn a[href^='/new/{name}']")
    player.named("Aiko", at=page.url)
    page.select_option(f"[name='options.{option}']", value)
    with page.expect_navigation():
        page.click("main form button.primary")
    assert player.game["options"][option] == int(value)

    for turn in range(30):
        eventually(lambda: is_up_to_me(player.game))
        page.wait_for_selector("#composer #prompt:not(:empty), #status .verdict")
        if player.game["result"]:
            break
        if not turn:
            player.finds_it_usable()
        take_a_turn(player)

    assert player.game["status"] == "finished"
    page.goto(f"/games/{player.game['id']}/replay")
    page.wait_for_selector("#slider[data-ready]")
    player.finds_it_usable()


@pytest.mark.parametrize(("name", "seats"), [*zip(EXAMPLES, [2, 4, 6], strict=True)])
def test_a_turn_at_the_fullest_table_fits_one_screen(visit, name, seats):
    player = visit(phone=True, locale="ja").named("Maximiliana Featherstonehaugh")
    player.opens(game=name, seats=seats, bots=["easy"] * (seats - 1))
    page = player.page
    eventually(lambda: is_up_to_me(player.game))
    page.wait_for_selector(".tap")
    for width, height in SCREENS:
        resize(page, width, height)
        assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [
            width,
            height,
        ]
        assert page.evaluate(OUT_OF_SIGHT, ["#status", ".chip", "#prompt", "#stage"]) == []
        eventually(lambda: min(map(box(page, ".tap").get, ["width", "height"])) >= 39)


def test_a_hexagon_is_tapped_by_its_shape_and_not_by_its_box(visit):
    player = visit(phone=True).named("Aiko")
    player.opens(game="hex", options={"size": 5}, hot_seat=True)
    page = player.page
    page.wait_for_selector(".tap")
    cell = box(page, "[data-tap='c3']")
    tip = cell["right"] - cell["width"] / 8, cell["y"] + cell["height"] * 0.52  # It is in d3's box.
    page.touchscreen.tap(*tip)
    expect(page.locator("#latest")).to_contain_text("took c3")
    page.touchscreen.tap(*tip)
    page.get_by_role("button", name="Take a1").tap()
    expect(page.locator("#latest")).to_contain_text("took a1")
    assert player.game["position"]["state"]["stones"].count(".") == 23


def test_a_shared_screen_asks_to_be_passed_and_its_replay_is_watched_from_a_seat(visit):
    player = visit(phone=True).named("Aiko")
    game = player.opens(game="goofspiel", options={"cards": 3}, hot_seat=True)
    page, latest = player.page, player.page.locator("#latest")
    player.press(f"I am {player.name} 1")
    player.press("Bid 3")
    expect(latest).to_contain_text("It was 3.")
    player.press("Hide my secrets")
    expect(page.locator(".tray")).to_contain_text(f"Pass the device to {player.name} 2")
    expect(latest).to_have_text(f"{player.name} 1 made a bid.")
    version = player.game["version"]
    player.press(f"I am {player.name} 2")
    player.press("Hint")
    expect(page.locator(".suggested rect")).to_have_count(1)
    player.press("Use it")
    expect(latest).to_contain_text("Bids: 3, ")
    player.picks("Resign")
    expect(page.locator("#status")).to_contain_text("Won by")

    page.goto(f"/games/{game['id']}/replay?version={version + 1}")
    page.wait_for_selector("#slider[data-ready]")
    player.press("Back a step")
    expect(page.locator("#caption")).to_contain_text("It was 3.")
    player.press(f"{player.name} 2")
    expect(page.locator("#caption")).to_have_text(f"{player.name} 1 made a bid.")


def test_two_taps_go_from_and_to_and_so_do_keys(visit, with_packages):
    player = visit(phone=True, base_url=with_packages).named("Aiko")
    player.opens(game="sliders", hot_seat=True)
    page, lit = player.page, player.page.locator(".tap")

    def are_lit(*names):
        eventually(
            lambda: (
                lit.evaluate_all("all => all.map(each => each.id).sort()")
                == [f"tap-{n}" for n in names]
            )
        )

    are_lit(0, 1)
    player.finds_it_usable()
    page.tap("#tap-1")
    are_lit(1, 2, 3)
    page.tap("#tap-1")
    are_lit(0, 1)
    page.tap("#tap-0")
    player.confirms("[aria-label='Slide 0 to 3']")

    are_lit(4, 5)
    page.focus("#tap-4")
    for key in ("ArrowRight", "Enter", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#latest")).to_have_text("Slid to 2.")
    assert player.game["position"]["state"]["squares"] == ".0101."

    player.press("Hold")
    expect(page.locator(".tray")).to_contain_text("It is a draw. · The mover held.")
    record = player.api("GET", f"/games/{player.game['id']}/export")
    copy = player.api("POST", "/games/import", record)
    assert (copy["imported"], copy["result"]["winners"]) == ("verified", [])
    assert (
        player.api("GET", f"/games/{copy['id']}/history")["turns"][-1]["facts"]["move"]["player"]
        == 9
    )


def test_a_game_with_nothing_to_tap_offers_its_moves_as_buttons(visit, with_packages):
    aiko = visit(phone=True, base_url=with_packages).named("Aiko")
    game = aiko.opens(game="pig", hot_seat=True)
    aiko.page.wait_for_selector("#moves button")
    aiko.finds_it_usable()
    aiko.confirms("#moves button")
    expect(aiko.page.locator("#latest")).to_contain_text("rolled a")
    version = aiko.game["version"]
    aiko.press("Hint")
    aiko.press("Use it")
    aiko.sees_version(version + 1)
    aiko.page.goto(f"/language/ja?next=/games/{game['id']}")
    expect(aiko.page.locator("#moves button").first).to_have_text("振る")
    for path in (f"/games/{game['id']}/replay", "/rules/pig", "/new/pig", "/stats/pig"):
        assert aiko.page.goto(path).ok, path


def test_a_package_can_bring_all_that_a_built_in_game_has(visit, with_packages):
    player = visit(phone=True, base_url=with_packages).named("Aiko")
    game, page = player.opens(game="kamakura", hot_seat=True), player.page
    page.wait_for_selector("#composer[data-ready]")
    tap_one_in_sight(page, ".target.origin")
    tap_one_in_sight(page, ".target:not(.held)")
    player.confirms()
    expect(page.locator("#latest")).to_contain_text("marched")
    for path, ready in [
        (f"/games/{game['id']}/replay", "#slider[data-ready]"),
        ("/learn/kamakura", "#composer[data-ready]"),
        ("/workshop/new/kamakura", "#verdict:not([aria-busy])"),
    ]:
        page.goto(path)
        page.wait_for_selector(ready, state="attached")
