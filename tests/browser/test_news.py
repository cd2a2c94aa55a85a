from playwright.sync_api import expect

from tests.browser.test_over_weeks import seated
from tests.browser.test_race import ride_furthest


def test_the_news_tells_a_rider_what_the_others_did_and_not_what_they_did_themselves(visit):
    aiko, ben = visit().named("Aiko"), visit().named("Ben")
    seated(aiko, [ben])
    for rider in (ben, aiko, aiko):
        ride_furthest(rider)
    ben.sees_version(aiko.game["version"])
    aiko.page.click("#menu summary")
    aiko.confirms("text=Take back my turn")

    expect(ben.page.locator("#news li").last).to_contain_text("take")
    expect(aiko.page.locator("#history li").first).to_contain_text("take")
    expect(aiko.page.locator("#news")).to_have_count(0)
