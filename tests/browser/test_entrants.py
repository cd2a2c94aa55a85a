"""Changing the field from a tournament's console."""

from playwright.sync_api import expect

from tests.browser.test_console import button, founds


def test_an_organiser_drops_admits_substitutes_and_disqualifies(visit):
    admin, substitute = visit(phone=True).named("Organiser"), visit().named("Ben")
    page = admin.page
    founds(admin, play="online")
    page.get_by_label("Add a player by name").fill(admin.name)
    admin.press("Add")
    playing, gone = page.locator("#group-active"), page.locator("#group-gone")

    def unfolded():
        playing.locator("details").evaluate("details => details.open = true")
        return playing

    button(unfolded(), "Drop from later rounds").tap()
    button(gone, "Admit").tap()

    unfolded().get_by_label("Substitute’s name").fill("Nobody")
    admin.press("Substitute")
    name = playing.get_by_label("Substitute’s name")
    expect(name).to_have_accessible_description("There is no such player.")
    name.fill(substitute.name)
    admin.press("Substitute")
    expect(playing).to_contain_text(substitute.name)

    button(unfolded(), "Disqualify").tap()
    expect(gone.locator("summary")).to_contain_text(f"{substitute.name} Disqualified")
