import re

from playwright.sync_api import expect

from tests.browser.test_race import race_from
from tests.domain.kanno.campaign import SOUTH, TAKAUJI, bands, march_of
from tests.service.features.coaching.test_coaching import SHORT_RIDE
from tests.service.features.coaching.test_reviews import LAST_MARCH


def gives(player, game, *commands):
    for command in commands:
        body = {"expected_version": game["version"], "command": command}
        game = player.api("POST", f"/games/{game['id']}/commands", body)


def finished_race(rider):
    bikes = [{"space": space, "crossings": 2} for space in ("a1", "c1")]
    game = race_from(rider, bikes, white=["a2-a3", "a3-a4", "a4-a5"])
    gives(rider, game, SHORT_RIDE, {"type": "resign"})
    return f"/games/{game['id']}/replay?version={game['version']}"


def ride_with_the_controls(page):
    page.wait_for_selector("#composer[data-ready]")
    page.click("#slot-0-0")
    page.locator(".target").first.click()
    page.click("#confirm")
    expect(page.locator("#where")).to_contain_text("+1/1")


def test_a_visitor_with_no_name_tries_moves_on_one_screen_and_returns_to_the_game(visit):
    replay, visitor = finished_race(visit().named("Aiko")), visit(phone=True)
    page = visitor.page
    page.goto(replay)
    visitor.press("Try a move")
    expect(page.locator("#chances")).to_have_text(re.compile(r"(.*\d%){2}", re.S))

    ride_with_the_controls(page)
    page.click("#best")

    expect(page.locator("#where")).to_contain_text("+2/2")
    expect(page.locator("#best")).to_be_enabled()
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    visitor.finds_it_usable()
    page.click("#step-back")
    expect(page.locator("#where")).to_contain_text("+1/2")
    page.click("#to-game")
    expect(page.locator("#where")).not_to_contain_text("+")
    page.click("#to-game")
    expect(page).to_have_url(re.compile(re.escape(replay)))


def test_a_variation_is_kept_as_a_study_with_a_comment_and_shared(visit):
    author, reader = visit(phone=True).named("Ben"), visit()
    page = author.page
    page.goto(finished_race(author))
    author.press("Try a move")
    ride_with_the_controls(page)
    page.click("#open-lines")
    page.get_by_label("The study’s name").fill("<i>Slow</i> start")
    author.press("Keep as a study")
    expect(page.locator("#status")).to_have_text("<i>Slow</i> start")

    page.wait_for_selector("#composer[data-ready]")
    page.click("#open-lines")
    page.get_by_label("Comment", exact=True).fill("Ride <b>on</b>")
    author.press("Save a comment on this moment")
    expect(page.locator("#lines")).to_contain_text("Ride <b>on</b>")
    page.click("#sharing summary")
    author.finds_it_usable()
    page.get_by_label("Who may read it").select_option("link")
    page.locator("#sharing").get_by_role("button", name="Save").click()
    page.wait_for_selector("#link", state="attached")

    reader.page.goto(page.input_value("#link"))
    expect(reader.page.locator("#notes-here")).to_contain_text("Ride <b>on</b>")
    reader.page.locator("#notes-here button").click()
    expect(reader.page.locator("#where")).to_contain_text("+1/1")
    reader.finds_it_usable()


def test_a_battle_is_rolled_again_and_gets_the_games_dice_back(visit):
    general = visit(phone=True).named("Chie")
    page, units = general.page, bands(SOUTH, "ise", 4) + bands(TAKAUJI, "kyo", 2)
    game = general.opens(game="kanno", hot_seat=True, position=LAST_MARCH | {"units": units})
    gives(general, game, march_of("kyo", *(unit["id"] for unit in units[:4])))
    page.goto(f"/games/{game['id']}/lines")
    page.click("#best")
    expect(page.locator("#roll-again")).to_be_visible()
    told = page.locator("#table").text_content()

    general.press("Roll again")
    general.press("Game’s dice")

    expect(page.locator("#keep-roll")).to_be_hidden()
    assert page.locator("#latest").text_content() in told
    general.finds_it_usable()
