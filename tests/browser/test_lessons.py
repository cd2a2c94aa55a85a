import pytest
from playwright.sync_api import expect

from domain.catalogue import GAMES
from tests.browser.test_one_screen import fits
from tests.support.games import OUR_GAMES


def tap_out(page, commands, position):
    page.wait_for_selector("#composer[data-ready]")
    for command in commands:
        if command["type"] == "take_turn":
            page.tap(f"#slot-0-{command['slot']}")
            page.tap(f"#space-{command['route'][-1]}")
        elif command["type"] == "march":
            [origin] = {
                each["area"] for each in position["units"] if each["id"] in command["units"]
            }
            page.tap(f"#area-{origin}")
            for general in page.locator("#generals button").all():
                if general.get_attribute("id").removeprefix("unit-") not in command["units"]:
                    general.tap()
            page.tap(f"#area-{command['to']}")
    fits(page, "#latest", "#prompt", "#confirm")
    page.tap("#confirm")


@pytest.mark.parametrize(("locale", "scheme"), [("en", "light"), ("ja", "dark")])
@pytest.mark.parametrize("game", OUR_GAMES)
def test_a_newcomer_goes_from_the_home_page_through_every_lesson(visit, game, locale, scheme):
    newcomer = visit(phone=True, locale=locale, color_scheme=scheme)
    page = newcomer.page
    page.goto("/")
    page.tap(f"#learn a[href='/learn/{game}']")
    for lesson in GAMES[game].lessons:
        expect(page.locator("#status")).to_have_text(lesson.title[locale])
        tap_out(page, lesson.solution, lesson.position)
        expect(page.locator(".solved")).to_contain_text(lesson.praise[locale])
        fits(page, "#verdict", "#onward")
        if lesson is GAMES[game].lessons[-1]:
            newcomer.finds_it_usable()
        page.tap("#onward")
    expect(page.locator("#name")).to_be_visible()


def test_a_failed_attempt_is_explained_and_can_be_tried_again(visit):
    newcomer = visit(phone=True)
    page = newcomer.page
    page.goto("/learn/spokes/wheel")
    tap_out(page, [{"type": "take_turn", "slot": 0, "route": ["b2"]}], None)
    expect(page.locator("#verdict")).to_contain_text("Not quite. You laid another colour.")
    newcomer.press("Try again")
    expect(page.locator("[data-slot][aria-pressed=true]")).to_have_count(0)
    newcomer.finds_it_usable()
    tap_out(page, GAMES["spokes"].lessons[0].solution, None)
    expect(page.locator("#verdict")).to_contain_text("Well done.")


def test_a_move_is_shown_as_being_sent_and_a_broken_connection_is_put_in_words(visit):
    page, meanwhile = visit(phone=True).page, []

    def drop(route):
        meanwhile.append(page.text_content("#prompt"))
        route.abort()

    page.goto("/learn/spokes/wheel")
    page.route("**/outcome?*", drop)
    tap_out(page, GAMES["spokes"].lessons[0].solution, None)

    expect(page.locator("#trouble")).to_contain_text("The server can’t be reached.")
    assert meanwhile == ["Sending your move…"]
    page.unroute("**/outcome?*")
    page.tap("#confirm")
    expect(page.locator("#verdict")).to_contain_text("Well done.")
