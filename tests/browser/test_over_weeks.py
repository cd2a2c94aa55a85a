from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.test_race import ride_furthest, ride_to_the_last_turn


def seated(host, guests, **terms):
    game = host.opens(game="spokes", seats=1 + len(guests), **terms)
    for guest in guests:
        guest.api("POST", f"/games/{game['id']}/join")
        guest.page.goto(host.page.url)


def test_three_people_race_through_a_timeout_and_a_return(visit):
    aiko, ben, chie = (visit(phone=name == "Chie").named(name) for name in ("Aiko", "Ben", "Chie"))
    for patient in (aiko, ben):  # their clocks stand still, however slow this machine is
        patient.api("POST", "/me/holidays", {"days": 1})
    seated(aiko, [ben, chie], clock={"initial": 1, "increment": 600, "cap": 600})
    chie.page.goto("/")

    expect(ben.page.locator("#history")).to_contain_text(f"{chie.name} ran out of time")
    expect(ben.page.locator(".riders")).to_contain_text("On holiday until")
    for rider in (ben, aiko, aiko):
        ride_furthest(rider)
    chie.page.goto(aiko.page.url)
    expect(chie.page.locator("#news")).to_contain_text(f"{aiko.name} laid")
    chie.page.tap("#open-history")
    chie.press("Show it on the board")
    expect(chie.page.locator(".caption")).to_contain_text("lined up")
    chie.confirms("text=Take my seat back")
    chie.finds_it_usable()

    riders = [aiko, ben, chie]
    ride_furthest(ride_to_the_last_turn(chie.game, riders))
    for rider in riders:
        expect(rider.page.locator("#status")).to_contain_text("Won by")


def test_a_draft_waits_for_my_turn_and_a_takeback_for_my_opponent(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    seated(aiko, [ben])
    aiko.press("Draft my next turn")
    aiko.page.click("#space-d14")
    aiko.press("Save draft")
    expect(aiko.page.locator("#draft")).to_contain_text("Line up on d14")
    ride_furthest(ben)
    aiko.confirms("text=Play my draft")
    aiko.picks("Take back my turn")
    ben.press("Agree")
    expect(aiko.page.locator("#history del")).to_contain_text("lined up on d14")


def test_a_deadline_is_shown_in_my_zone_on_either_side_of_summer_time(visit):
    rider = visit(timezone_id="Europe/London").named("Dai", "/")
    rider.page.evaluate(
        """async (moments) => {
            const tag = at => `<time datetime="${at}" data-show="moment"></time>`;
            document.body.insertAdjacentHTML("beforeend", moments.map(tag).join(""));
            (await import("/static/shared/times.js")).showTimes();
        }""",
        [datetime(2030, 3, day, 12, tzinfo=UTC).isoformat() for day in (30, 31)],
    )
    expect(rider.page.locator("time")).to_contain_text(["12:00 PM GMT", "1:00 PM GMT+1"])
