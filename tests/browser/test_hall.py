"""A championship in a hall: the roster, claims, slips and the display."""

from playwright.sync_api import expect

from tests.browser.test_console import button, created, founds
from tests.browser.test_tournament import ride
from tests.browser.test_two_admins import entered
from tests.service.features.tournaments.test_workbooks import xlsx


def test_an_admin_says_which_column_of_a_workbook_is_which(visit):
    admin = visit(phone=True).named("Organiser")
    page, path = admin.page, founds(admin, play="in_person")
    file = xlsx([["Cyfenw", "Enw", "Clwb"], ["Tanaka", "Aiko", "North"], ["Li", "<b>Al</b>"]])
    page.get_by_text("Import a roster").tap()
    page.set_input_files("[type=file]", {"name": "a.xlsx", "mimeType": "a/b", "buffer": file})

    expect(page.get_by_text("No heading was recognised")).to_be_visible()
    page.get_by_label("The headings are in").select_option("1")
    expect(page.locator("#roster-read tr.muted")).to_have_count(1)
    for column, field in enumerate(["Last name", "First name", "Club"], start=1):
        with page.expect_response("**/preview?*"):
            page.get_by_label(f"Column {column}").select_option(label=field)
    expect(page.locator("#roster-read [role=status]")).to_contain_text("Aiko Tanaka, <b>Al</b> Li")
    admin.finds_it_usable()
    admin.press("Import the roster")

    expect(page.locator("#group-active li")).to_have_count(2)
    for sheet in ("", "/console?tab=entrants", "/print"):
        page.goto(path + sheet)
        assert "TanakaNorth" not in page.locator("main").text_content()
        expect(page.locator("main")).to_contain_text("Aiko Tanaka")


def test_a_start_is_set_in_one_zone_and_read_in_another(visit):
    admin = visit(timezone_id="Asia/Tokyo").named("Organiser")
    page, path = admin.page, created(admin, play="in_person")
    page.goto(f"{path}/console?tab=settings")
    page.get_by_label("Round 1 starts by itself at").fill("2031-05-03T13:30")
    button(page.locator("#terms-starts_at"), "Save").click()
    expect(page.locator("#toast")).to_have_text("Saved.")

    assert admin.api("GET", path)["starts_at"].startswith("2031-05-03T04:30:00")
    page.reload()
    expect(page.get_by_label("Round 1 starts by itself at")).to_have_value("2031-05-03T13:30")
    reader = visit(phone=True, timezone_id="Europe/London")
    reader.page.goto(path)
    expect(reader.page.locator("main time").first).to_contain_text("5:30")
    reader.finds_it_usable()


def test_players_report_by_their_slips_and_an_admin_settles_a_dispute(visit):
    admin = visit().named("Organiser")
    page, (path, _) = admin.page, entered(admin, 6, reporting="players")
    admin.api("POST", f"{path}/rounds", {"number": 1})
    page.goto(f"{path}/slips")
    links = page.locator(".code").evaluate_all("all => all.map(each => each.dataset.url)")
    expect(page.locator(".code svg")).to_have_count(6)
    page.goto(f"{path}/console")
    phone = visit(phone=True)

    def reports(link, order, told):
        phone.page.goto(link)
        for seat in order:
            phone.page.locator(".pick").nth(seat).tap()
        phone.finds_it_usable()
        phone.press("Send my report")
        expect(phone.page.locator("#state")).to_contain_text(told)

    reports(links[0], (0, 1, 2), "once an opponent has reported the same")
    reports(links[1], (0, 1, 2), "The result is in.")
    reports(links[3], (0, 1, 2), "once an opponent has reported the same")
    first = visit(phone=True).page
    first.goto(links[3])
    reports(links[4], (2, 1, 0), "The reports differ.")
    first.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(first.locator("#state")).to_contain_text("The reports differ.")

    disputed = page.locator("#table-1-2")
    expect(disputed.locator(".pill")).to_have_text("Disputed")
    admin.finds_it_usable()
    button(disputed, "Accept").last.click()
    expect(disputed.locator(".pill")).to_have_text("Result in")
    phone.page.reload()
    expect(phone.page.locator("#state")).to_have_text("An admin has given this table’s result.")


def test_an_admin_corrects_a_name_brings_in_a_reserve_and_marks_an_absentee(visit):
    admin = visit(phone=True).named("Organiser")
    page, (path, _) = admin.page, entered(admin, 4, cap=3)
    page.goto(f"{path}/console?tab=entrants")
    row = page.locator("#group-active .entrant").first
    row.locator("summary").tap()
    row.get_by_label("Name", exact=True).fill("Aiko")
    button(row, "Rename").tap()
    expect(row.locator("summary")).to_contain_text("Aiko")
    admin.finds_it_usable()
    button(row, "Bring in").tap()
    expect(page.locator("#group-waiting")).to_have_count(0)

    admin.api("POST", f"{path}/rounds", {"number": 1})
    page.goto(f"{path}/console")
    for seat in (1, 0):
        page.locator(".pick").nth(seat).tap()
    admin.press("The rest didn’t turn up")
    admin.press("Save the result")
    expect(page.locator(".placings li").last).to_contain_text("Didn’t turn up")


def test_a_player_claims_an_entry_and_then_sees_their_own_table_first(visit):
    admin, player = visit().named("Organiser"), visit(phone=True).named("Aiko")
    path, _ = entered(admin, 6)
    player.page.goto(path)
    player.press("On the roster by name already? Claim that entry")
    player.page.get_by_label("Your name on the roster").select_option(label="R4")
    player.finds_it_usable()
    player.press("That’s me")
    expect(player.page.get_by_text("You have asked for the entry of R4.")).to_be_visible()

    admin.page.goto(f"{path}/console?tab=entrants")
    admin.press("Approve")
    expect(player.page.get_by_text("You are entered")).to_be_visible()
    player.page.goto(f"{path}/display")
    admin.api("POST", f"{path}/rounds", {"number": 1})

    expect(player.page.locator("main h2").first).to_contain_text("you are at table")
    player.finds_it_usable()


def test_the_display_shows_everybody_in_turn_and_follows_the_rounds(visit):
    admin, projector = visit().named("Organiser"), visit()
    path = created(admin, play="in_person", round_minutes=45)
    admin.api("POST", f"{path}/entrants/import", xlsx([["Name"], *([f"R{n}"] for n in range(210))]))
    page = projector.page
    page.clock.install()
    page.goto(f"{path}/display")
    admin.api("POST", f"{path}/rounds", {"number": 1})
    expect(page.get_by_role("timer")).to_contain_text("44m")
    expect(page.locator("#page-number")).to_contain_text("1 / ")

    seen, pages = set(), int(page.locator("#page-number").text_content().split("/")[1])
    for _ in range(pages):
        seen.update(
            page.locator(".panel:visible li").evaluate_all(
                """all => all.filter(each => {
                    const {left, right, bottom} = each.getBoundingClientRect();
                    return left >= 0 && right <= innerWidth && bottom <= innerHeight;
                }).map(each => each.dataset.find)"""
            )
        )
        page.clock.fast_forward(10_000)

    assert (pages > 1, len(seen)) == (True, 200)
    expect(page.locator(".panel:visible li")).to_have_count(10)  # the next part comes by itself
    expect(page.locator(":is(input, .paging):visible")).to_have_count(0)
    projector.finds_it_usable()


def test_another_admin_neither_moves_the_page_nor_wipes_a_correction(visit):
    admin = visit(phone=True).named("Organiser")
    page, (path, _) = admin.page, entered(admin, 18)
    ride(admin, path, 1)
    page.goto(f"{path}/console")
    table = page.locator("#table-1-5")
    table.get_by_text("Correct the result").tap()
    table.locator(".pick").last.tap()
    reason = table.get_by_label("Reason")
    reason.fill("Half a rea")
    was = reason.bounding_box()["y"]

    for method, part, body, shown in [
        ("POST", "/rounds", {"number": 2, "publish": False}, "check the seats"),
        ("DELETE", "/rounds/2", None, "Next: round 2"),
    ]:
        admin.api(method, path + part, body)
        expect(page.locator("#next-step h2")).to_contain_text(shown)
        expect(reason).to_have_value("Half a rea")
        expect(reason).to_be_focused()
        expect(table.locator(".pick").last).to_have_attribute("aria-pressed", "true")
        assert abs(reason.bounding_box()["y"] - was) < 2


def test_a_season_is_set_up_and_two_people_are_merged(visit):
    admin = visit(phone=True).named("Organiser")
    page, single = admin.page, {"type": "swiss", "table_size": 3, "rounds": 1}
    for title, names in (("Spring", ["Jo", "Al"]), ("Autumn", ["ＪＯ", "Alan"])):
        path = created(admin, name=title, play="in_person", format=single)
        for name in names:
            admin.api("POST", f"{path}/entrants", {"name": name})
        ride(admin, path, 1)
    admin.finds_listed("/tournaments", f"a[href='{path}']")
    page.goto("/seasons")
    page.get_by_label("Name of the season").fill("2031")
    page.get_by_label("Points by final rank").fill("5, 2.5")
    admin.finds_it_usable()
    admin.press("Create the season")
    for count, title in enumerate(("Spring", "Autumn"), start=1):
        page.get_by_label("Count a tournament").select_option(label=title)
        admin.press("Add")
        expect(page.locator("#tournaments li")).to_have_count(count)
    expect(page.locator("#standings tbody tr")).to_have_count(3)

    page.get_by_text("Merge two people into one").tap()
    page.get_by_label("This person").select_option(index=1)
    page.get_by_label("is also this one").select_option(index=2)
    admin.finds_it_usable()
    admin.press("Merge them")

    expect(page.locator("#standings tbody tr")).to_have_count(2)
