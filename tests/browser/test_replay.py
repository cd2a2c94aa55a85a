"""Replaying a game in the browser."""

import re

import pytest
from playwright.sync_api import expect

from domain.catalogue import GAMES
from tests.browser.visitor import box


def played(visitor, name, moves):
    game = visitor.api("POST", "/games", {"game": name, "hot_seat": True})
    path = f"/games/{game['id']}"
    for _ in range(moves):
        command = visitor.api("GET", f"{path}/choices")["choices"][0]["command"]
        body = {"expected_version": game["version"], "command": command}
        game = visitor.api("POST", f"{path}/commands", body)
    return path, visitor.api("GET", f"{path}/timeline")["turns"]


def open_replay(visitor, address):
    visitor.page.goto(address)
    visitor.page.wait_for_selector("#slider[data-ready]")


def is_at(visitor, version):
    expect(visitor.page).to_have_url(re.compile(rf"version={version}$"))
    expect(visitor.page.locator("#link")).to_have_value(re.compile(rf"version={version}$"))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_replayed_on_a_phone_by_button_key_line_and_slider(name, visit):
    aiko = visit(phone=True).named("Aiko")
    page, (path, turns) = aiko.page, played(aiko, name, 12)
    open_replay(aiko, f"{path}/replay")
    board, controls = (box(page, part) for part in ("#stage", ".controls"))
    assert board["y"] + board["height"] <= controls["y"] <= 640 - controls["height"]
    opening = page.inner_html("#picture > svg")

    aiko.press("On a move")
    is_at(aiko, turns[1])
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ArrowLeft")
    is_at(aiko, turns[2] - 1)

    line = page.locator("#history a").last
    line.click()
    is_at(aiko, line.get_attribute("data-version"))
    expect(line).to_have_attribute("aria-current", "step")
    assert page.inner_html("#picture > svg") != opening
    aiko.finds_it_usable()

    page.locator("#slider").fill(str(turns[0]))
    is_at(aiko, turns[0])
    assert page.inner_html("#picture > svg") == opening
    page.locator("#slider").fill(str(turns[-2]))
    aiko.press("Autoplay")
    is_at(aiko, turns[-1])


def test_a_private_replay_is_stepped_through_by_its_link_alone(visit):
    aiko = visit().named("Aiko")
    game = aiko.api("POST", "/games", {"game": "hex", "hot_seat": True, "visibility": "private"})
    move = {"expected_version": game["version"], "command": {"type": "place", "cell": "c3"}}
    aiko.api("POST", f"/games/{game['id']}/commands", move)
    guest, key = visit(), aiko.api("GET", f"/games/{game['id']}/timeline")["key"]

    open_replay(guest, f"/games/{game['id']}/replay?key={key}")
    guest.press("To the end")

    expect(guest.page.locator("#counter")).to_have_text("Move 1 / 1")


def test_a_record_is_downloaded_imported_and_played_on_from(visit):
    aiko = visit().named("Aiko")
    page, (path, turns) = aiko.page, played(aiko, "spokes", 5)
    open_replay(aiko, f"{path}/replay")
    with page.expect_download() as download:
        aiko.press("Download the record")

    aiko.press("Archive")
    page.set_input_files("#import input", download.value.path())
    aiko.finds_it_usable()
    aiko.press("Import and replay")
    expect(page.locator("#origin")).to_contain_text("Imported · verified")

    open_replay(aiko, f"{path}/replay?version={turns[2]}")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(Error('No')) }")
    aiko.press("Copy")
    expect(page.locator("[data-copy]")).to_have_text("Copied")
    aiko.press("On a move")
    is_at(aiko, turns[3])
    expect(page.locator("[data-copy]")).to_have_text("Copy")
    page.select_option("[name='bots.1']", "easy")
    aiko.press("Start from this position")

    expect(page.locator("#origin a")).to_have_attribute("href", f"{path}/replay?version={turns[3]}")
    assert aiko.game["seats"][1]["bot"] == "easy"


def test_the_middle_of_a_combat_has_nobody_to_move_and_survives_a_change_of_language(visit):
    aiko = visit(phone=True).named("Aiko")
    page, (path, _) = aiko.page, played(aiko, "kanno", 15)
    lines = aiko.api("GET", f"{path}/history")["turns"]
    first = next(n for n, line in enumerate(lines) if line["kind"] == "battle")
    battle, (before, _) = lines[first], [e for e in lines[:first] if not e.get("consequence")][-2:]
    open_replay(aiko, f"{path}/replay")
    page.locator("#slider").fill(str(battle["version"]))
    is_at(aiko, battle["version"])

    expect(page.locator("#moment h1")).to_have_text("The move plays out")
    expect(page.locator("#moment [aria-current]")).to_have_count(0)
    expect(page.locator(".battle:visible")).to_have_count(1)
    expect(page.locator("#caption")).to_have_text(battle["text"])
    assert page.locator("#caption").evaluate("told => told.scrollHeight <= told.clientHeight")
    expect(page.locator("#start")).to_contain_text(before["text"])

    aiko.picks("日本語")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    is_at(aiko, battle["version"])
