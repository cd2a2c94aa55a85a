"""All that a player needs is in sight at once, whatever the game, the screen and the language."""

import pytest
from playwright.sync_api import expect

from domain.catalogue import GAMES
from tests.browser.test_race import race_from
from tests.browser.visitor import box, unused
from tests.support.games import OUR_GAMES
from tests.support.remote import eventually

SCREENS = [(360, 640), (640, 360), (1280, 720)]
MODES = [(game, mode) for game in OUR_GAMES for mode in GAMES[game].modes]
CLOCK = {"initial": 86_400, "increment": 60, "cap": 86_400}

# What is off the screen, cut short, or under something else.
OUT_OF_SIGHT = """wanted => wanted.flatMap(selector => {
    const shown = [...document.querySelectorAll(selector)].filter(each => each.checkVisibility());
    return shown.length ? shown.filter(each => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5
            || (each.clientWidth && each.scrollWidth > each.clientWidth + 1)
            || !(each.contains(above) || above.contains(each) || above.matches(".cover"));
    }).map(each => `${selector}: ${each.textContent.trim().slice(0, 30)}`) : [`no ${selector}`];
})"""


def resize(page, width, height):
    """The camera hears of it while the next frame is drawn."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")


def fits(page, *wanted):
    for width, height in SCREENS:
        resize(page, width, height)
        size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert size == [width, height]
        assert page.evaluate(OUT_OF_SIGHT, [*wanted, "#stage", ".tray button"]) == []
        stage = box(page, "#stage")
        assert min(stage["width"], stage["height"]) > 220
    resize(page, 360, 640)


def tap_one_in_sight(page, selector):
    """The board is zoomed in for fingers, so some of its targets may need a pan."""
    in_sight = """all => 1 + all.findIndex(each => {
        const { x, y, width, height } = each.getBoundingClientRect();
        const above = document.elementFromPoint(x + width / 2, y + height / 2);
        return each.contains(above);
    })"""
    targets = page.locator(selector)
    targets.nth(eventually(lambda: targets.evaluate_all(in_sight)) - 1).tap()


@pytest.mark.parametrize("locale", ["en", "ja"])
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_turn_fits_one_screen(visit, game, mode, locale):
    player = visit(phone=True, locale=locale).named(unused("Maximiliana Featherstonehaugh"))
    page, seats = player.page, max(GAMES[game].modes[mode].seats)
    terms = {"game": game, "options": {"mode": mode}, "seats": seats, "clock": CLOCK}
    state = player.api("POST", "/games", terms | {"hot_seat": True})
    path = f"/games/{state['id']}"
    for _ in range(min(4 * seats, 14) + 2 * (mode == "two_bikes") * seats):
        command = player.api("GET", f"{path}/choices")["choices"][0]["command"]
        body = {"expected_version": state["version"], "command": command}
        state = player.api("POST", f"{path}/commands", body)
    page.goto(path)
    page.wait_for_selector("#composer[data-ready]")
    always = "#status", "#bar [role=timer]", ".chip .score", ".chip .badge", "#latest", "#prompt"

    fits(page, *always, "#open-rules", "#ask-hint")
    tap_one_in_sight(page, "[data-slot]:visible, .target.origin")
    fits(page, *always)
    asked = page.text_content("#prompt")
    tap_one_in_sight(page, ".target:not(.held)")
    expect(page.locator("#prompt")).not_to_have_text(asked)
    fits(page, *always, "#confirm")
    player.finds_it_usable()


def scale_and_middle(page):
    x, y, width, height = map(float, page.get_attribute("#picture > svg", "viewBox").split())
    return box(page, "#picture")["width"] / width, x + width / 2, y + height / 2


def test_the_board_follows_the_move_and_fingers_zoom_and_pan_it(visit):
    rider = visit(phone=True).named("Aiko")
    page, screen = rider.page, rider.context.new_cdp_session(rider.page)
    race_from(rider, [{"space": "d7"}, {"space": "d14"}])
    whole, *_ = scale_and_middle(page)
    page.tap("#slot-0-0")
    closer, x, _ = scale_and_middle(page)
    assert closer > whole
    expect(page.locator("[data-bike='0']")).to_be_in_viewport(ratio=1)

    def swipe(*fingers):
        for kind, part in [("Start", 0), ("Move", 0.5), ("Move", 1)]:
            points = [{"x": start + (end - start) * part, "y": 280} for start, end in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe((100, 180))
    eventually(lambda: scale_and_middle(page)[1] < x - 100)
    swipe((150, 100), (210, 260))
    eventually(lambda: scale_and_middle(page)[0] > 2 * closer)
    expect(page.locator("#confirm")).to_be_disabled()  # no gesture was taken for a tap
    rider.press("Zoom")
    assert scale_and_middle(page)[0] == pytest.approx(whole)


@pytest.mark.parametrize(("motion", "plays"), [("no-preference", True), ("reduce", False)])
def test_a_move_plays_out_unless_motion_is_reduced(visit, motion, plays):
    rider = visit(reduced_motion=motion).named("Ben")
    race_from(rider, [{"space": "a1"}, {"space": "d14"}])
    rider.page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.animated = [];
            Element.prototype.animate = function (...how) {
                animated.push(this.dataset.bike);
                return animate.apply(this, how);
            };
        }"""
    )
    rider.page.click("#slot-0-0")
    rider.page.click("#space-a2")
    rider.confirms()
    assert rider.page.evaluate("animated") == (["0"] if plays else [])
