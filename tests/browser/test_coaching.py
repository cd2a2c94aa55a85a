import re

from playwright.sync_api import expect

from tests.browser.test_race import race_from


def test_a_rider_misses_takes_a_hint_and_reads_the_review(visit):
    rider = visit(phone=True).named("Aiko")
    page = rider.page
    bikes = [{"space": space, "crossings": 2} for space in ("a1", "c1")]
    game = race_from(rider, bikes, white=["a2-a3", "a3-a4", "a4-a5"])
    short = {"type": "take_turn", "slot": 0, "spoke": "a1-a2", "route": ["a1", "a2"]}
    body = {"expected_version": game["version"], "command": short}
    rider.sees_version(rider.api("POST", f"/games/{game['id']}/commands", body)["version"])

    rider.press("Hint")
    expect(page.locator("#hint")).to_contain_text("Lay ")
    expect(page.locator(".ghost")).to_be_in_viewport()
    rider.finds_it_usable()
    plan = page.locator("#hint-text").text_content()
    rider.press("Use it")
    expect(page.locator("#prompt")).to_have_text(plan)
    rider.confirms()

    rider.picks("Resign")
    rider.press("Review this game")
    expect(page.locator(".reviewed")).to_contain_text("Accuracy")
    expect(page.locator("#history .sign").first).to_be_attached()
    rider.finds_it_usable()

    page.locator(".reviewed .flag").first.click()
    expect(page.locator("#advice")).to_contain_text("Better: Lay ")
    expect(page.locator("#picture .ghost")).to_be_in_viewport()
    rider.finds_it_usable()
    page.keyboard.press("End")
    expect(page.locator("#advice")).to_be_empty()
    page.keyboard.press("]")
    expect(page).to_have_url(re.compile(f"version={game['version']}"))
    expect(page.locator("#advice")).to_contain_text("Better: Lay ")


def test_the_daily_solo_ends_with_the_solvers_score_and_a_link_to_share(visit, site):
    rider = visit(phone=True).named("Ben", "/")
    page = rider.page
    rider.press("Daily solo")
    rider.press("Play today’s deal")
    page.wait_for_selector("#composer")
    expect(page.locator("#daily-score")).to_have_count(0)

    rider.picks("Resign")

    expect(page.locator("#daily-score")).to_contain_text("Spokes used: 0. The solver won with")
    expect(page.locator("#daily-score")).to_contain_text("The rider gave up.")
    expect(page.get_by_role("button", name="Share my score")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
    assert page.input_value("#daily-share").endswith(f" {site}/daily?game=spokes")
    page.goto("/daily")
    rider.finds_it_usable()
    rider.press("Replay the solver’s line")
    expect(page.locator("main")).to_contain_text("Over the finish line!")


def test_a_mistake_is_tried_again_from_my_seat_against_the_same_bot(visit):
    rider = visit(phone=True).named("Chie")
    bikes = [{"space": space, "crossings": 2} for space in ("a1", "c1")]
    game = race_from(rider, bikes, ["a2-a3", "a3-a4", "a4-a5"], hot_seat=False, bots=["medium"])
    short = {"type": "take_turn", "slot": 0, "spoke": "a1-a2", "route": ["a1", "a2"]}
    body = {"expected_version": game["version"], "command": short}
    rider.api("POST", f"/games/{game['id']}/commands", body)
    expect(rider.page.locator("#latest")).to_contain_text("Medium bot laid")
    rider.picks("Resign")
    rider.press("Review this game")
    rider.press("Next slip")

    rider.press("Try again")

    expect(rider.page.locator("#status")).to_have_text("Your turn")
    assert rider.game["position"] == game["position"]
    assert rider.game["seats"] == game["seats"]
