"""The editor loses neither work nor clicks."""

from playwright.sync_api import expect

from tests.browser.test_workshop import says
from tests.support.boards import grid, ring


def test_each_tab_keeps_its_own_unsaved_work(visit):
    aiko = visit().named("Aiko", "/workshop/new/spokes")
    first, second = aiko.page, aiko.context.new_page()
    aiko.press("Start from an oval")
    first.fill("#board-name", "First")
    second.goto(first.url)
    expect(second.locator("#other-work")).to_contain_text("First")
    second.fill("#board-name", "Second")

    for page, name in ((first, "First"), (second, "Second")):
        page.reload()
        expect(page.locator("#board-name")).to_have_value(name)
    second.once("dialog", lambda dialog: dialog.accept())
    with second.expect_navigation():
        second.click("#discard")
    first.goto("/workshop")

    third = aiko.context.new_page()
    third.goto("/workshop/new/spokes")
    expect(third.locator("#board-name")).to_have_value("First")
    expect(third.locator("[data-place=a1]")).to_be_visible()
    expect(third.locator("#other-work")).to_be_hidden()


def test_a_reversed_track_starts_behind_its_line(visit):
    aiko = visit().named("Aiko")
    data = ring(diagonals=False) | {"start_spaces": ["a11", "b11", "a10", "b10"]}
    board = aiko.api("POST", "/boards", {"game": "spokes", "name": "Ring", "data": data})
    aiko.page.goto(f"/boards/{board['id']}/edit")
    says(aiko, "No faults")

    for expected in (["a0", "a1", "b0", "b1"], ["a10", "a11", "b10", "b11"]):
        aiko.press("Ride the other way round")

        starts = aiko.page.locator("#drawn .start text")
        expect(starts).to_have_text(expected)


def test_an_upright_tablet_shows_the_form_and_takes_the_click_after_typing(visit):
    aiko = visit(viewport={"width": 768, "height": 1024}).named("Aiko")
    board = aiko.api("POST", "/boards", {"game": "kanno", "name": "Grid", "data": grid()})
    page = aiko.page
    page.goto(f"/boards/{board['id']}/edit")
    page.click("[data-place=p0_0]")
    expect(page.locator("[name=en]")).to_be_in_viewport(ratio=1)

    for count, width in ((2, 768), (3, 1280)):
        page.set_viewport_size({"width": width, "height": 1024})
        page.fill("[name=en]", "")
        page.hover("#add-general")
        page.mouse.down()
        says(aiko, "name")
        page.mouse.up()

        expect(page.locator("#generals > *")).to_have_count(count)
        page.fill("[name=en]", "Hill")
        page.keyboard.press("Tab")
        says(aiko, "No faults")
