"""A war explains itself: before a battle, after it, and while the bots march."""

from playwright.sync_api import expect

from tests.browser.test_war import ARMIES, unit, war_from
from tests.support.remote import eventually

FRONT = "kyo", "ise", "nanki", "setsuban", "nobi", "kaetsu", "sanin"
SEVEN_BATTLES = [
    unit(f"{side}-{area}-{n}", side, area)
    for area in FRONT
    for side in ("south", "takauji")
    for n in range(2)
]


def test_any_stack_shows_its_dice_and_a_planned_attack_its_odds_even_after_a_reload(visit):
    general, watcher = visit(phone=True).named("Aiko"), visit(phone=True)
    page = general.page
    war_from(general)
    watcher.page.goto(page.url)
    for each in (general, watcher):
        each.page.tap("[data-camp=kyo]")
        card = each.page.locator(".camp:visible")
        expect(card).to_contain_text("Takauji’s party units: 1 · dice: 1")
        expect(card).to_contain_text("Ashikaga Yoshiakira ★")
    general.finds_it_usable()

    page.tap("#area-ise")
    page.tap("#area-kyo")
    odds = "In Kyō, as it stands: win 22%, tie 56%, lose 22%."
    expect(page.locator("#prompt")).to_contain_text(odds)
    page.reload()

    expect(page.locator("#prompt")).to_have_text(f"Planned: Ise → Kyō (1). {odds}")
    expect(page.locator("#picture .odds")).to_have_text("22%")
    general.press("Hint")
    expect(page.locator("#hint-text")).to_have_text("End your go.")
    general.confirms()
    assert page.evaluate("Object.keys(localStorage).filter(k => k.startsWith('marches'))") == []


def test_battles_wait_until_they_are_read(visit):
    general = visit(phone=True).named("Ben")
    page, open_card = general.page, general.page.locator(".battle:visible")
    free = [unit("far", "tadayoshi", "kita_mutsu"), unit("last", "south", "dewa")]
    given = {"units": SEVEN_BATTLES + free, "marches_left": {"takauji": 0, "tadayoshi": 0}}
    general.opens(game="kanno", bots=["easy", "easy"], position=given)
    general.confirms("#stop")

    expect(open_card).to_contain_text("1/7")
    expect(page.locator("#picture .clash .full:visible")).to_have_count(1)
    expect(page.locator("#picture .clash .brief:visible")).to_have_count(6)
    general.finds_it_usable()
    open_card.locator("button").tap()
    open_card.locator("button").tap()
    page.reload()

    expect(open_card).to_contain_text("3/7")
    expect(page.locator("#picture .clash .brief:visible")).to_have_count(4)


def test_the_history_reaches_the_start_of_the_war(visit):
    general = visit().named("Chie")
    general.opens(game="kanno", hot_seat=True)
    path = f"/games/{general.game['id']}"
    game = general.game
    while game["status"] == "active":
        body = {"expected_version": game["version"], "command": {"type": "pass"}}
        game = general.api("POST", f"{path}/commands", body)
    general.sees_version(game["version"])
    lines = [each["text"] for each in general.api("GET", f"{path}/history")["turns"]]

    general.page.click("#open-history")

    assert len(lines) > 60
    expect(general.page.locator("#history li")).to_have_text(lines[::-1])


def test_the_bots_marches_are_played_one_by_one_until_a_tap(visit):
    general = visit(phone=True, reduced_motion="no-preference").named("Dai")
    page, caption = general.page, general.page.locator(".caption")
    bands = [unit(f"{area}-{n}", "takauji", area) for area in ("tokai", "echigo") for n in range(4)]
    general.opens(game="kanno", bots=["easy", "easy"], position={"units": ARMIES + bands})
    # The page is held back until the bots have finished, so that their moves come all at once.
    held = []
    page.route("**/table?*", lambda route, _: held.append(route))
    page.tap("#stop")
    path = f"/games/{general.game['id']}"
    eventually(lambda: general.api("GET", path)["position"]["phase"] == 2 and held)
    held[0].continue_()

    expect(caption).to_contain_text("marched")
    expect(caption).not_to_have_text(caption.text_content())
    page.tap("#status")

    expect(caption).to_have_count(0)
    expect(page.locator("#picture .target").first).to_be_attached()
