"""A console while another admin is at work."""

from playwright.sync_api import expect

from tests.browser.test_console import button, created
from tests.browser.test_tournament import ride


def entered(admin, count, **terms):
    path = created(admin, play="in_person", **terms)
    return path, [admin.api("POST", f"{path}/entrants", {"name": f"R{n}"}) for n in range(count)]


def test_settings_follow_the_other_admin_and_a_save_undoes_nothing(visit):
    admin = visit(phone=True).named("Organiser")
    page, (path, _) = admin.page, entered(admin, 0)
    page.goto(f"{path}/console?tab=settings")
    card, name = page.locator("#terms-name"), page.get_by_label("Name", exact=True)
    name.fill("Plate")

    knockout = {"type": "knockout", "table_size": 4}
    admin.api("PATCH", path, {"cap": 8, "entry": "invited", "format": knockout})

    expect(card.get_by_text("Another admin has changed")).to_be_visible()
    expect(page.get_by_label("How many go on")).to_have_value("2")
    expect(page.get_by_label("Number of rounds")).to_be_hidden()
    admin.finds_it_usable()
    button(card, "Save").tap()
    expect(page.get_by_label("Most entrants")).to_have_value("8")
    expect(page.get_by_label("Who may enter")).to_have_value("invited")
    expect(card.get_by_text("Another admin has changed")).to_be_hidden()
    expect(page.locator("h1")).to_have_text("Plate")

    name.fill("Club night")
    button(card, "Save").tap()
    expect(page.locator("h1")).to_have_text("Club night")
    assert admin.api("GET", path)["cap"] == 8


def test_a_console_that_hears_nothing_publishes_no_draft_that_it_has_not_shown(visit):
    admin = visit().named("Organiser")
    page, (path, people) = admin.page, entered(admin, 6)
    admin.api("POST", f"{path}/rounds", {"number": 1, "publish": False})
    page.route("**/stream?*", lambda route: route.abort())
    page.goto(f"{path}/console")
    admin.api("PUT", f"{path}/rounds/1/seats", {"tables": [[each["id"] for each in people]]})

    admin.press("Publish")

    expect(page.locator("#next-step")).to_contain_text("This round has changed meanwhile.")
    assert admin.api("GET", path)["round"] == 0


def test_a_round_is_withdrawn_and_a_disqualification_undone(visit):
    admin = visit(phone=True).named("Organiser")
    page, (path, people) = admin.page, entered(admin, 6)
    ride(admin, path, 1)
    page.goto(f"{path}/console")
    admin.press("Start round 2")
    page.get_by_text("Withdraw this round").tap()
    page.locator("#withdraw-2").get_by_label("Reason").fill("A slip was upside down")
    admin.finds_it_usable()
    admin.press("Withdraw the round")
    admin.press("Preview the seats")
    expect(button(page, "Publish")).to_be_visible()

    table = admin.api("GET", f"{path}/rounds/1")["tables"][0]
    correction = {"places": dict.fromkeys(table["entrants"], 1), "reason": "Dead heat"}
    admin.api("PUT", f"{path}/rounds/1/tables/1/result", correction)
    expect(page.locator("#next-step h2")).to_contain_text("the draft is out of date")
    expect(button(page, "Publish")).to_be_hidden()
    admin.finds_it_usable()
    admin.press("Discard the draft")
    admin.press("Start round 2")

    # A result comes in while another is being entered for the same table.
    page.locator("#table-2-1 .pick").first.tap()
    ride(admin, path, 2)
    expect(page.locator("#table-2-1").get_by_text("Another result has come in")).to_be_visible()

    admin.api("POST", f"{path}/entrants/{people[0]['id']}/disqualify", {})
    admin.press("Entrants")
    page.locator("#group-gone summary").tap()
    admin.finds_it_usable()
    admin.press("Undo the disqualification")
    expect(page.locator("#group-active li")).to_have_count(6)
