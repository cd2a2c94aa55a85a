from playwright.sync_api import expect

from tests.browser.test_race import race_from


def sees_pictures(page, count):
    expect(page.locator("img.coached")).to_have_count(count)
    for picture in page.locator("img.coached").all():
        picture.evaluate("picture => picture.decode()")


def test_a_rider_misses_takes_a_hint_and_reads_the_review(visit):
    rider = visit(phone=True).named("Aiko")
    page = rider.page
    bikes = [{"space": space, "crossings": 2} for space in ("a1", "c1")]
    game = race_from(rider, bikes, white=["a2-a3", "a3-a4", "a4-a5"])
    short = {"type": "take_turn", "slot": 0, "spoke": "a1-a2", "route": ["a1", "a2"]}
    body = {"expected_version": game["version"], "command": short}
    rider.sees_version(rider.api("POST", f"/games/{game['id']}/commands", body)["version"])

    rider.press("Hint")
    sentence = page.locator("#hint > p").text_content()
    sees_pictures(page, 1)
    rider.finds_it_usable()
    rider.confirms("#hint button")
    expect(page.locator("#history")).to_contain_text(sentence)

    rider.press("Resign")
    rider.press("Review this game")
    expect(page.locator(".reviewed")).to_contain_text("Costliest miss")
    sees_pictures(page, 2)
    rider.finds_it_usable()

    page.locator("figcaption a").click()
    page.click("#review summary")
    sees_pictures(page, 2)


def test_the_daily_solo_ends_with_the_solvers_score_and_a_link_to_share(visit, site):
    rider = visit(phone=True).named("Ben")
    page = rider.page
    rider.press("Daily solo")
    rider.press("Play today’s deal")
    page.wait_for_selector("#composer")
    expect(page.locator("#daily-score")).to_have_count(0)

    rider.press("Resign")

    expect(page.locator("#daily-score")).to_contain_text("Spokes used: 0. The solver won with")
    assert page.input_value("#daily-share").endswith(f" {site}/daily?game=spokes")
    page.goto("/daily")
    rider.finds_it_usable()
    rider.press("Replay the solver’s line")
    expect(page.locator("main")).to_contain_text("Over the finish line!")
