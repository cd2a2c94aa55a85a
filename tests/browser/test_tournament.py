"""Tournaments, as entrants and onlookers see them."""

import re

from playwright.sync_api import expect


def set_up(organiser, names, **terms):
    terms = {"name": "(2) Cup", "game": "spokes", "play": "in_person"} | terms
    tournament = organiser.api("POST", "/tournaments", terms)
    path = f"/tournaments/{tournament['id']}"
    for name in names:
        organiser.api("POST", f"{path}/entrants", {"name": name})
    return path, tournament["invite"]


def ride(organiser, path, number):
    """A round in which everybody finishes in seat order."""
    for table in organiser.api("POST", f"{path}/rounds", {"number": number})["tables"]:
        places = {entrant: place for place, entrant in enumerate(table["entrants"], start=1)}
        result = f"{path}/rounds/{number}/tables/{table['number']}/result"
        organiser.api("PUT", result, {"places": places})


def test_a_keirin_is_set_up_by_form_followed_live_on_a_phone_and_printed(visit):
    organiser = visit().named("Oda", "/tournaments/new")
    organiser.page.get_by_label("Name of the tournament").fill("Autumn <Keirin>")
    organiser.page.select_option("#play", "in_person")
    organiser.page.select_option("#format", "keirin")
    expect(organiser.page.get_by_label("Number of rounds")).to_be_hidden()
    organiser.press("Create the tournament")
    organiser.page.wait_for_url("**/console")
    path = organiser.finds_listed("/tournaments", "#mine .list a").get_attribute("href")
    awkward = ["Zoë", "Émile", "山田 太郎", "Wolfeschlegelsteinhausenbergerdorff"]
    for name in [*awkward, *(f"Rider {n}" for n in range(26))]:
        organiser.api("POST", f"{path}/entrants", {"name": name})
    onlooker = visit(phone=True, color_scheme="dark", locale="ja")
    onlooker.page.goto(path)

    ride(organiser, path, 1)
    organiser.api("POST", f"{path}/rounds", {"number": 2, "publish": False})

    expect(onlooker.page.locator("#round-1 .through")).to_have_count(10)
    organiser.page.goto(path)
    expect(organiser.page.locator(".stage h3")).to_have_text(["Heats"])
    assert organiser.context.request.get(f"{path}/print?round=2").status == 404

    organiser.api("POST", f"{path}/rounds/2/publish")
    for number in range(2, 6):
        ride(organiser, path, number)

    expect(onlooker.page.locator(".champion")).to_be_visible()
    expect(onlooker.page.locator("#round-5 h3")).to_be_in_viewport()
    expect(organiser.page.locator("#round-5 .heat strong")).to_have_text(
        ["Table 1: places 1–6", "Table 2: places 7–12"]
    )
    onlooker.finds_it_usable()
    onlooker.page.goto(f"{path}/print?round=1")
    expect(onlooker.page.locator(".by-name span").first).to_have_text("Émile")
    expect(onlooker.page.locator(".box:not(.wide)")).to_have_count(30)
    onlooker.finds_it_usable()


def test_an_invited_newcomer_enters_a_league_checks_in_and_finds_their_game(visit):
    organiser, rival = visit().named("Oda"), visit().named("Ren")
    path, invite = set_up(
        organiser,
        [organiser.name, rival.name],
        game="kanno",
        play="online",
        format={"type": "league", "rounds": 2},
        entry="invited",
        check_in=True,
    )
    for entrant in organiser.api("GET", f"{path}/entrants")["entrants"]:
        organiser.api("POST", f"{path}/entrants/{entrant['id']}/check-in", {})
    guest = visit(phone=True).named("Aiko", f"{path}?invite={invite}")

    guest.press("Check in")
    expect(guest.page.locator("#my-part")).to_contain_text("Checked in")
    [table] = organiser.api("POST", f"{path}/rounds", {"number": 1})["tables"]

    expect(guest.page.locator("#my-game")).to_have_attribute("href", f"/games/{table['game']}")
    expect(guest.page.locator("#planned-2 li")).to_have_count(3)
    expect(guest.page).to_have_title(re.compile(r"^(\(1\) )?\(2\) Cup"))
    guest.finds_it_usable()
    guest.page.tap("#round-1 summary")
    organiser.api("PATCH", path, {"name": "Winter Cup"})
    expect(guest.page.locator("h1")).to_have_text("Winter Cup")
    expect(guest.page.locator("#round-1 .heats")).to_be_hidden()
    guest.press("Drop out")
    expect(guest.page.locator("#my-part h2")).to_contain_text("Dropped out")
    guest.press("Audit trail")
    expect(guest.page.locator(".audit li").first).to_contain_text(f"{guest.name} dropped out.")
