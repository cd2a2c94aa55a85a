from playwright.sync_api import expect


def test_the_size_of_the_field_and_the_level_of_the_bots_are_chosen_apart(visit):
    rider = visit(phone=True).named("Aiko")
    rider.press("Choose your bots")
    rider.page.select_option("#players", label="Teams · 4 players")
    rider.page.select_option("#level", label="Medium bot")
    rider.press("Start")

    expect(rider.page.locator("#stage")).to_be_visible()
    assert rider.game["options"]["mode"] == "teams"
    assert [seat["bot"] for seat in rider.game["seats"] if seat["bot"]] == ["medium"] * 3
