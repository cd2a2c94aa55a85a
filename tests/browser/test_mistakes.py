"""A wrong entry is explained beside its field, and the form stays filled."""

import re

from playwright.sync_api import expect

SWISS = {"type": "swiss", "rounds": 2, "table_size": 2}


def is_explained(field, words):
    """To the eye, to a screen reader and to the keyboard."""
    expect(field).to_have_accessible_description(re.compile(words))
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_be_focused()
    note = field.page.locator(f"#{field.get_attribute('aria-describedby')}")
    expect(note).to_be_in_viewport()
    box = field.bounding_box()
    assert 0 <= note.bounding_box()["y"] - box["y"] - box["height"] < 24


def console(admin, tab, **terms):
    terms = {"name": "Cup", "game": "spokes", "format": SWISS, "play": "in_person"} | terms
    path = f"/tournaments/{admin.api('POST', '/tournaments', terms)['id']}"
    admin.page.goto(f"{path}/console?tab={tab}")
    return path


def test_a_taken_name_is_explained_until_it_is_changed(visit):
    aiko, newcomer = visit().named("Aiko"), visit(phone=True)
    newcomer.page.goto("/daily")
    name = newcomer.page.locator("#name")
    name.fill(aiko.name)
    for _ in range(2):
        newcomer.press("Play")
        is_explained(name, "is taken")
    expect(newcomer.page.locator(".mistake")).to_have_count(1)
    expect(name).to_have_value(aiko.name)
    newcomer.finds_it_usable()
    name.press("x")
    expect(newcomer.page.locator(".mistake, [aria-invalid], [aria-describedby]")).to_have_count(0)


def test_each_form_in_the_settings_points_at_its_wrong_field(visit):
    aiko = visit(phone=True).named("Aiko")
    aiko.api("PUT", "/me/password", {"password": "correct horse"})
    aiko.api("POST", "/me/holidays", {"days": 1})
    aiko.page.goto("/settings")
    field = aiko.page.get_by_label
    field("New password").fill("battery staple")
    for label, typed, button, words in [
        ("Current password", "wrong", "Change the password", "^The current password is wrong"),
        ("Webhook address", "ftp://example.org", "Save notice settings", "^Give a whole http"),
        ("First day", "", "Book the holiday", "^You have a holiday at that time"),
        ("What is the token for?", "  ", "Make a token", "^A name has 1 to 40"),
    ]:
        field(label).fill(typed)
        aiko.press(button)
        is_explained(field(label), words)
    expect(field("New password")).to_have_value("battery staple")
    aiko.finds_it_usable()


def test_what_the_browser_catches_is_explained_in_the_page_s_language(visit):
    aiko = visit(phone=True).named("Aiko")
    page = aiko.page
    page.goto("/language/ja?next=/tournaments/new")
    name, rounds = page.locator("[name=name]"), page.locator("[name='format.rounds']")
    rounds.fill("51")
    page.click("main button")
    is_explained(name, "必須")
    expect(rounds).to_have_accessible_description("50以下にしてください。")
    name.fill("Cup")
    rounds.fill("1.5")
    page.click("main button")
    is_explained(rounds, "整数")
    expect(page.locator(".mistake")).to_have_count(1)


def test_a_mistake_in_the_console_outlives_its_updates(visit):
    admin = visit(phone=True).named("Oda")
    path = console(admin, "entrants")
    admin.api("POST", f"{path}/entrants", {"name": "Ren"})
    name = admin.page.locator("#newcomer")
    name.fill("ren")
    admin.press("Add")
    is_explained(name, "entered already")
    admin.api("POST", f"{path}/entrants", {"name": "Sora"})
    expect(admin.page.locator(".entrant")).to_have_count(2)
    is_explained(name, "entered already")
    expect(name).to_have_value("ren")

    admin.page.click("#roster summary")
    roster = admin.page.locator("#roster [type=file]")
    roster.set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"name\nA\nA"})
    admin.press("Import the roster")
    is_explained(roster, "^Row 3")

    admin.page.click("#apart summary")
    for choice in admin.page.locator("#apart select").all():
        choice.select_option(label="Ren")
    admin.press("Keep them apart")
    expect(admin.page.locator("#apart select").first).to_have_accessible_description(
        "Choose at least 2."
    )
    admin.finds_it_usable()


def test_nested_settings_and_durations_are_explained_in_their_own_terms(visit):
    admin = visit().named("Oda")
    clock = {"initial": 86_400, "increment": 60, "cap": 86_400}
    knockout = {"type": "knockout", "table_size": 4}
    console(admin, "settings", play="online", clock=clock, format=knockout)
    for field, typed, words in [
        (admin.page.get_by_label("How many go on"), "5", "^Fewer must go on"),
        (admin.page.get_by_role("spinbutton", name="Time to start with"), "400", "^Give 366 or"),
        (admin.page.locator("#co-admin"), "Nobody at all", "^There is no such player"),
    ]:
        field.fill(typed)
        field.press("Enter")
        is_explained(field, words)


def test_the_archive_keeps_its_form_and_offers_names(visit):
    aiko = visit(phone=True).named("Quillon")
    page = aiko.page
    page.goto("/archive")
    name = page.get_by_label("Player’s name")
    name.fill("quil")
    expect(page.locator(f"#player-names [value='{aiko.name}']")).to_have_count(1)
    page.get_by_label("Which game").select_option("kanno")
    page.get_by_label("From (UTC)").fill("2030-02-01")
    page.get_by_label("To (UTC)").fill("2030-01-01")
    aiko.press("Search")
    is_explained(page.get_by_label("To (UTC)"), "^The last day comes before the first")
    expect(name).to_have_value("quil")
    expect(page.get_by_label("Which game")).to_have_value("kanno")
    aiko.finds_it_usable()

    page.get_by_label("To (UTC)").fill("2030-03-01")
    aiko.press("Search")
    expect(page.locator("#found h2")).to_have_text(f"Finished games of {aiko.name}")
    name.fill("Quilz")
    aiko.press("Search")
    is_explained(name, "^No player is called Quilz")

    file = page.locator("#import input")
    file.set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": b"<p>"})
    aiko.press("Import and replay")
    is_explained(file, "^This file is not a game’s record")


def test_a_refused_download_is_explained_under_its_link(visit):
    aiko = visit().named("Aiko")
    path = console(aiko, "entrants")
    aiko.page.goto(path)
    with aiko.page.expect_download() as download:
        aiko.press("Standings as CSV")
    assert download.value.suggested_filename.endswith(".csv")
    assert download.value.path().read_bytes().startswith(b"\xef\xbb\xbfrank,")

    aiko.page.route("**/standings.csv", lambda route: route.abort())
    aiko.press("Standings as CSV")
    expect(aiko.page.locator("p:has([download]) + .mistake")).to_contain_text("can’t be reached")


def test_an_address_of_the_api_is_refused_with_a_page(visit):
    visitor = visit(phone=True)
    assert visitor.page.goto("/api/v1/me/export").status == 401
    expect(visitor.page.locator("h1")).to_have_text("Sign in to go on.")
    visitor.finds_it_usable()
