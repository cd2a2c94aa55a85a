"""The editor, a trial, and a package's page."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import box
from tests.support.boards import SIDES, ring

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}


def middle(page, selector):
    found = box(page, selector)
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def says(designer, words):
    expect(designer.page.locator("#verdict:not([aria-busy])")).to_contain_text(words)


def saves(designer, name):
    designer.page.fill("#board-name", name)
    designer.press("Save")
    expect(designer.page.locator("h1")).to_have_text(name)
    return designer.api("GET", "/boards/" + designer.page.url.rpartition("/")[2])


def test_a_track_is_drawn_mended_tried_and_raced_on(visit):
    aiko = visit().named("Aiko", "/workshop/new/spokes")
    page = aiko.page
    aiko.press("Start from an oval")
    says(aiko, "No faults")
    aiko.finds_it_usable()

    aiko.press("Add spaces")
    x, y = middle(page, "[data-place=c7] circle")
    page.mouse.click(x + 60, y)
    says(aiko, "Space s1 can’t be reached.")
    expect(page.locator(".at-fault")).to_have_attribute("data-place", "s1")
    page.reload()
    aiko.press("Undo")
    says(aiko, "No faults")
    aiko.press("Redo")
    aiko.press("Join up")
    for space in ("c7", "s1", "c8"):
        page.click(f"[data-place={space}]")
    aiko.press("Mark the start")
    page.click("[data-place=s1]")
    aiko.press("Draw the line")
    x, y = middle(page, "[data-link=a7-a8]")
    drag(page, (x, y + 40), (x, y - 20))
    says(aiko, "The line has a gap")
    drag(page, (x, y + 40), (x, middle(page, "[data-place=c13]")[1] - 25))
    says(aiko, "No faults")
    aiko.press("Move")
    page.click("[data-place=s1]")
    page.fill("#space-name", "pit")
    page.keyboard.press("Enter")
    data = saves(aiko, "Pit lane")["data"]
    assert ("pit" in data["start_spaces"], ["a7", "a8"] in data["line"]) == (True, True)

    board = page.url
    page.fill("[name=games]", "5")
    aiko.press("Run a trial")
    expect(page.locator("#results:not([data-running]) .plot")).to_have_count(2)
    aiko.finds_it_usable()
    aiko.press("Replay a sample game")
    expect(page.locator("#picture")).to_contain_text("pit")
    page.goto(board)
    aiko.press("Play against bots")
    aiko.press("Start")
    page.locator("#picture [role=button]").last.press("Enter")
    aiko.confirms()


def test_any_oval_that_is_offered_is_fit_to_race_on(visit):
    aiko = visit().named("Aiko", "/workshop/new/spokes")
    sizes = [(lanes, spaces) for lanes in (1, 2, 4, 6) for spaces in (8, 9, 15, 31, 50)]
    make = "async (sizes) => { const { oval } = await import('/static/games/spokes/oval.js');"
    ovals = aiko.page.evaluate(make + " return sizes.map((each) => oval(...each)); }", sizes)
    for size, data in zip(sizes, ovals, strict=True):
        found = aiko.api("POST", "/boards/check", {"game": "spokes", "data": data})
        assert found["faults"] == [], size


def test_a_scenario_is_made_from_nothing_on_a_tablet(visit):
    aiko = visit(**TABLET).named("Aiko", "/workshop/new/kanno")
    page = aiko.page
    aiko.press("Add areas")
    x, y = middle(page, "#canvas")
    for across, down in ((-150, 0), (0, -120), (150, 0)):
        page.touchscreen.tap(x + across, y + down)
    for tool, pair in (("Link by land", (1, 2)), ("Link by water", (2, 3))):
        aiko.press(tool)
        for number in pair:
            page.tap(f"[data-place=area{number}]")
    says(aiko, "Southern Court (south) has no units.")
    aiko.press("Move")
    for number, side in enumerate(SIDES, start=1):
        page.tap(f"[data-place=area{number}]")
        page.select_option("[name=holder]", side)
        aiko.press("Add a general")
        page.fill(f"[name={side}]", str(number))
    aiko.finds_it_usable()
    data = saves(aiko, "Three hills")["data"]
    assert data["bands"] == {side: [[f"area{n}", n]] for n, side in enumerate(SIDES, start=1)}
    assert (data["areas"]["area2"]["land"], data["areas"]["area2"]["water"]) == (
        ["area1"],
        ["area3"],
    )
    assert [each["side"] for each in data["generals"].values()] == list(SIDES)


def test_a_photo_outlasts_a_reload_and_is_never_sent(visit):
    aiko, sent = visit().named("Aiko", "/boards/classic/edit"), []
    aiko.page.on("request", lambda request: sent.append(request.post_data or ""))
    aiko.page.click("#tracing summary")
    photo = {"name": "board.png", "mimeType": "image/png", "buffer": aiko.page.screenshot()}
    aiko.page.set_input_files("#photo-file", photo)
    expect(aiko.page.locator("#tool-photo")).to_be_visible()
    aiko.page.reload()
    expect(aiko.page.locator("#photo")).to_have_attribute("href", re.compile("^data:image/"))
    saves(aiko, "Traced")
    assert any("Traced" in body for body in sent)
    assert not any("data:" in body for body in sent)


def test_work_that_another_tab_has_overtaken_is_saved_as_a_copy(visit):
    aiko = visit().named("Aiko")
    board = aiko.api("POST", "/boards", {"game": "spokes", "name": "Ring", "data": ring()})
    aiko.page.goto(f"/boards/{board['id']}/edit")
    aiko.press("Ride the other way round")
    aiko.api("PUT", f"/boards/{board['id']}", {"data": ring(3)})
    aiko.page.reload()
    aiko.press("Save")
    expect(aiko.page.locator("#refusal")).to_contain_text("saved from elsewhere")
    aiko.press("Save as a copy")
    expect(aiko.page.locator("h1")).to_have_text("Ring")
    assert aiko.api("GET", f"/boards/{board['id']}")["data"] == ring(3)
