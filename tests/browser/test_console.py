"""Running a tournament from its console."""

from playwright.sync_api import expect

SWISS = {"type": "swiss", "table_size": 3, "rounds": 2}


def created(admin, **terms):
    terms = {"name": "Club night", "game": "spokes", "format": SWISS} | terms
    return f"/tournaments/{admin.api('POST', '/tournaments', terms)['id']}"


def founds(admin, **terms):
    """Create a tournament, and open its console."""
    path = created(admin, **terms)
    admin.page.goto(f"{path}/console")
    return path


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_an_organiser_runs_an_event_in_a_hall_from_a_phone(visit):
    admin = visit(phone=True).named("Organiser")
    page, path = admin.page, founds(admin, play="in_person", check_in=True)

    # One entrant is typed in, five come from a roster, and all check in.
    page.get_by_label("Add an entrant by name").fill("<b>Ann</b>")
    admin.press("Add")
    page.get_by_text("Import a roster").tap()
    roster = "name\nBo\nCy\nDi\nEd\nZoë\n".encode("cp1252")
    page.set_input_files("[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": roster})
    page.get_by_label("Encoding").select_option("Windows-1252")
    admin.press("Import the roster")
    for left in range(6, 0, -1):
        expect(button(page, "Check in")).to_have_count(left)
        admin.press("Check in")
    expect(page.get_by_text("Checked in: 6")).to_be_visible()
    page.get_by_text("Pairs to keep apart").tap()
    page.get_by_label("Keep this entrant").select_option(label="<b>Ann</b>")
    page.get_by_label("away from this one").select_option(label="Zoë")
    admin.press("Keep them apart")
    expect(page.get_by_text("Pairs to keep apart: 1")).to_be_visible()
    admin.finds_it_usable()

    page.get_by_label("Console").get_by_text("Settings").click()
    scoring = page.locator("form", has_text="Points by place")
    scoring.get_by_label("Place 1").first.fill("4")
    scoring.get_by_label("Place 2").first.fill("2")
    button(scoring, "Save").tap()
    expect(page.locator("#toast")).to_have_text("Saved.")
    expect(page.get_by_label("How many go on")).to_be_hidden()
    admin.finds_it_usable()

    # Two swaps both hold, though the second is made before the first is drawn.
    admin.press("Rounds")
    admin.press("Preview the seats")
    seats = page.locator("[data-swap]")
    second, fifth = (seats.nth(n).get_attribute("data-swap") for n in (1, 4))
    seats.evaluate_all("seats => [0, 1, 3, 4].forEach(n => seats[n].click())")
    expect(seats.nth(3)).to_have_attribute("data-swap", fifth)
    expect(seats.nth(0)).to_have_attribute("data-swap", second)

    # Another brings the pair together, which the console points out.
    button(page, "Zoë").tap()
    annes = page.locator("[data-seats]", has_text="Ann")
    annes.get_by_role("button").filter(has_not_text="Ann").first.tap()
    expect(annes).to_contain_text("should be kept apart")
    admin.finds_it_usable()
    admin.press("Publish")

    # Another admin's result arrives while a tie for first is half entered.
    table = page.locator("#table-1-2")
    names = table.locator(".pick")
    names.nth(2).tap()
    button(table, "Tie").tap()
    first, second = (t["entrants"] for t in admin.api("GET", f"{path}/rounds/1")["tables"])
    places = dict(zip(first, [1, 2, 3], strict=True))
    admin.api("PUT", f"{path}/rounds/1/tables/1/result", {"places": places})
    expect(page.locator("#table-1-1 .pill")).to_have_text("Result in")
    names.nth(0).tap()
    names.nth(1).tap()
    admin.finds_it_usable()
    button(table, "Save the result").tap()
    admin.press("Start round 2")
    expect(page.locator("#table-2-1")).to_be_visible()

    # The first round is corrected after the second was drawn.
    page.locator("#round-links a").first.tap()
    table = page.locator("#table-1-1")
    table.get_by_text("Correct the result").tap()
    for seat in (2, 1, 0):
        table.locator(".pick").nth(seat).tap()
    table.get_by_label("Reason").fill("The slip was upside down")
    button(table, "Save the result").tap()
    expect(table).to_contain_text("their tables and results stay: 2")
    page.get_by_text("Finish early").tap()
    admin.press("End the tournament")
    expect(page.locator("#next-step")).to_contain_text("The tournament is over.")

    points = {s["entrant"]: s["points"] for s in admin.api("GET", f"{path}/standings")["standings"]}
    assert [points[each] for each in (*first, *second)] == [0, 2, 4, 3, 0, 3]


def test_an_admin_and_nobody_else_tends_the_clocks_and_adjudicates_online(visit):
    admin, *others = (visit().named(name) for name in ("Organiser", "Bo", "Cy"))
    page, path = admin.page, founds(admin)
    for each in (admin, *others):
        each.api("POST", f"{path}/entrants", {})
    assert others[0].page.goto(f"{path}/console").status == 403

    page.get_by_label("Console").get_by_text("Settings").click()
    page.get_by_label("For the rounds to come").select_option(label="With a clock")
    page.get_by_role("spinbutton", name="Time to start with").fill("2")
    button(page.locator("form", has_text="With a clock"), "Save").click()
    expect(page.locator("#toast")).to_have_text("Saved.")
    assert admin.api("GET", path)["clock"]["initial"] == 2 * 86400

    admin.press("Rounds")
    admin.press("Start round 1")
    table = page.locator("#table-1-1")
    page.get_by_text("Every table’s clocks").click()
    admin.press("Pause the clocks")
    expect(table).to_contain_text("Clocks paused")
    table.get_by_text("This table’s clocks").click()
    button(table, "Add time").click()
    expect(table).to_contain_text("+5 min")

    table.get_by_text("Adjudicate").press("Enter")
    for key in ["Tab", "Enter"] * 3 + ["Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#next-step")).to_contain_text("Next: round 2")
    admin.press("Open the game")
    expect(page.locator(".tray")).to_contain_text("An admin gave the result.")
    admin.picks("Replay")
    page.wait_for_selector("#slider[data-ready]")
    admin.press("To the end")
    expect(page.locator("#caption")).to_have_text("An admin gave the result.")
