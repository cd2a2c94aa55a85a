from playwright.sync_api import expect


def test_the_size_of_the_field_and_the_level_of_the_bots_are_chosen_apart(visit):
    rider = visit(phone=True).named("Aiko", "/")
    rider.press("Choose your bots")
    rider.page.select_option("#players", label="Teams · 4 players")
    rider.page.select_option("#level", label="Medium bot")
    # An answer with no content leaves the form in sight, as a slow next page does.
    rider.page.route("**/games/*", lambda route: route.fulfill(status=204), times=1)
    with rider.page.expect_response(lambda response: response.status == 204) as next_page:
        rider.press("Start")
    expect(rider.page.locator("form")).to_have_attribute("aria-busy", "true")
    rider.page.goto(next_page.value.url)

    expect(rider.page.locator("#stage")).to_be_visible()
    assert rider.game["options"]["mode"] == "teams"
    assert [seat["bot"] for seat in rider.game["seats"] if seat["bot"]] == ["medium"] * 3
