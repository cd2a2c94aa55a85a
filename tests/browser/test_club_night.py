"""A night of another game, run from a phone."""

from playwright.sync_api import expect


def test_a_double_elimination_with_scores_is_run_from_the_console(visit):
    admin = visit(phone=True).named("Admin")
    page = admin.page
    page.goto("/tournaments/new")
    page.get_by_label("Name of the tournament").fill("Crokinole")
    page.select_option("#game", label="Another game")
    page.get_by_label("Name of the game").fill("Crokinole")
    page.get_by_label("Most players at a table").select_option("2")
    page.select_option("#format", "double_elimination")
    admin.press("Create the tournament")
    page.wait_for_url("**/console")
    night = page.locator("#console").get_attribute("data-base")
    for name in ("Jo", "Al", "Bo", "Cy"):
        admin.api("POST", f"{night}/entrants", {"name": name})
    page.get_by_text("Seed everybody").click()
    admin.press("Seed them")
    expect(page.locator("#field")).to_contain_text("#4")

    page.goto(f"{night}/console?tab=rounds")
    admin.press("Start round 1")
    first, second = page.locator("#table-1-1"), page.locator("#table-1-2")
    first.get_by_label("With scores").check()
    for seat in (0, 1):
        first.locator("[data-score]").nth(seat).fill("60")
    expect(first.locator(".place")).to_have_text(["1", "1"])
    first.locator(".pick").nth(1).click()
    expect(first.locator(".place")).to_have_text(["2", "1"])
    admin.finds_it_usable()
    first.get_by_role("button", name="Save the result").click()
    expect(second.get_by_label("With scores")).to_be_checked()
    for seat, score in enumerate(["-5", "12.5"]):
        second.locator("[data-score]").nth(seat).fill(score)
    second.get_by_role("button", name="Save the result").click()
    admin.press("Start round 2")
    expect(page.locator("#results .pill")).to_have_text(["Winners’ bracket", "Losers’ bracket"])

    tables = admin.api("GET", f"{night}/rounds/1")["tables"]
    assert [[*each["places"].values(), *each["scores"].values()] for each in tables] == [
        [2, 1, 60, 60],
        [2, 1, -5, 12.5],
    ]
    for part in ("", "/display", "/print"):
        page.goto(night + part)
        expect(page.get_by_role("heading", name="Losers’ bracket")).to_be_visible()
        admin.finds_it_usable()


def test_a_games_channel_is_set_from_its_menu_and_a_private_address_is_refused(visit):
    host = visit(phone=True).named("Host")
    game = host.opens(game="spokes", seats=2, bots=["easy"])
    host.picks("Share")
    host.finds_it_usable()

    host.page.get_by_label("Webhook address").fill("http://127.0.0.1:1/hook")
    host.press("Save the webhook")

    expect(host.page.locator("#share-sheet")).to_contain_text("private")
    assert host.api("GET", f"/games/{game['id']}/webhook")["url"] is None
