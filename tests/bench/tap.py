"""From a tap on Confirm to the opponent's redrawn board, in a real browser."""

from playwright.sync_api import sync_playwright

from tests.bench.club import club
from tests.bench.figures import spread
from tests.browser.conftest import CHROMIUM, DESKTOP, QUIET
from tests.browser.visitor import Visitor

TURNS = 8  # of each race; none is won so soon
# Each page notes the time itself, by the machine's clock, so that driving it is not counted.
_NOTE_TIMES = """
document.addEventListener("click", ({ target }) => {
  if (target.closest("#confirm")) window.tapped = Date.now();
}, true);
document.addEventListener("moved", () => {
  requestAnimationFrame(() => setTimeout(() => (window.redrawn = Date.now())));
});
"""


def _race(riders):
    """Yield the milliseconds for each turn, up to the frame after the board was replaced."""
    host, guest = riders
    game = host.api("POST", "/games", {"game": "spokes", "seats": 2})
    guest.api("POST", f"/games/{game['id']}/join", {})
    for rider in riders:
        rider.page.goto(f"/games/{game['id']}")
    for _ in range(TURNS):
        mover, opponent = sorted(riders, key=lambda rider: not rider.game["your_turn"])
        mover.page.wait_for_selector("#composer[data-ready]")
        best = mover.api("GET", f"/games/{game['id']}/choices")["choices"][0]["command"]
        if best["type"] == "take_turn":
            mover.page.click(f"#slot-{best['bike']}-{best['slot']}")
        mover.page.locator(".target").first.click()
        opponent.page.evaluate("window.redrawn = 0")
        mover.page.wait_for_timeout(200)
        mover.page.click("#confirm")
        mover.page.wait_for_timeout(500)  # Asking the pages meanwhile would slow them.
        redrawn = opponent.page.wait_for_function("window.redrawn").json_value()
        yield redrawn - mover.page.evaluate("window.tapped")
        mover.sees_version(opponent.game["version"])


def report(options):
    if not CHROMIUM:
        yield "Skipping: there is no Chromium on PATH."
        return
    with club(options.web_processes) as here, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        settings = DESKTOP | {"base_url": here.server.url, "reduced_motion": "reduce"}
        riders = [Visitor(chromium.new_context(**settings)).named(name) for name in ("Aiko", "Ben")]
        for rider in riders:
            rider.context.add_init_script(_NOTE_TIMES)
        list(_race(riders))  # This warms up the server and the browser.
        times = [each for _ in range(options.rounds) for each in _race(riders)]
    yield f"from a tap to the opponent's redrawn board: {spread(times)} ms, in {len(times)} turns"
