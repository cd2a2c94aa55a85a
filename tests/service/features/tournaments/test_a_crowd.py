"""A large field: its pages come in parts and are drawn once, and nobody holds up its draw."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event as Signal

import pytest
from jinja2 import Template

from domain.tournament import limits, rounds
from service.features.tournaments import snapshots
from service.features.tournaments.commands import TournamentCommands
from tests.support.client import ok, refusal
from tests.support.tournaments import Event, seated


@pytest.fixture
def hall(aiko, ben):
    event = Event(aiko, entrants=[ben])
    roster = "name\n" + "\n".join(f"Rider {n:03}" for n in range(299))
    ok(event.ask("POST", "/entrants/import", data=roster))
    event.round = event.draw(1)
    return event


def every_part(reader, path, name, pattern):
    found = []
    for number in range(1, 30):
        page = reader.page(f"{path}{name}={number}").text
        found.append(re.findall(pattern, page))
        if not re.search(rf'rel="next" href="[^"]*{name}={number + 1}', page):
            return found
    raise AssertionError("The parts never end.")


def test_the_parts_of_each_list_hold_everybody_once(hall, aiko, visitor):
    everybody = sorted(seated(hall.round))
    for reader, path, name, pattern, most in (
        (visitor, "?", "standings", r'<tr data-entrant="(\w+)"', 64),
        (visitor, "?", "tables-1", r'<li data-entrant="(\w+)"', 64),
        (aiko, "/console?tab=entrants&", "part", r'<li id="entrant-(\w+)"', 100),
        (aiko, "/console?tab=rounds&", "part", r'data-place="(\w+)"', 200),
    ):
        parts = every_part(reader, hall.path + path, name, pattern)
        assert max(map(len, parts)) == most
        assert sorted(each for part in parts for each in part) == everybody
    names = every_part(visitor, f"{hall.path}/display?", "part", r'data-find="([^"]+)"')
    assert list(map(len, names)) == [200, 100]
    lines = every_part(visitor, f"{hall.path}/audit?", "part", "<li>")
    assert list(map(len, lines)) == [200, hall.read()["version"] - 200]
    found = visitor.page(f"{hall.path}/display?find=RIDER+298").text
    assert re.findall(r'data-find="([^"]+)"', found) == ["Rider 298"]


def test_a_large_fields_standings_are_current_though_no_worker_comes(hall, monkeypatch):
    monkeypatch.setattr(snapshots, "LARGE", 100)
    winner = hall.round["tables"][0]["entrants"][0]
    assert hall.standings()[winner]["points"] == 0

    ok(hall.report(hall.round, 1, [1, 2, 3, 4]))

    assert hall.standings()[winner]["points"] == 10


def test_it_is_drawn_once_for_each_version_and_each_reader_sees_their_own(
    hall, aiko, ben, visitor, monkeypatch
):
    drawn, render = [], Template.render
    monkeypatch.setattr(
        Template, "render", lambda t, *a, **k: drawn.append(t.name) or render(t, *a, **k)
    )
    address, mine = f"{hall.path}?standings=1", f'<tr data-entrant="{hall.ids[0]}" class="me"'

    assert [mine in who.page(address).text for who in (ben, aiko, visitor)] == [True, False, False]
    assert drawn.count("tournaments/parts.html") == 1

    ok(ben.patch("/me", {"name": "Benjamin"}))
    assert "Benjamin" in visitor.page(address).text
    ok(ben.delete("/me"))
    assert "Benjamin" not in visitor.page(address).text
    ok(hall.report(hall.round, 1, [1, 2, 3, 4]))
    assert "<strong>10</strong>" in visitor.page(address).text


def test_a_change_waits_for_a_draw_instead_of_making_it_begin_again(aiko, velodrome, monkeypatch):
    event, draws, draw = Event(aiko, entrants=8), [], rounds.draw
    waiting, locks = Signal(), velodrome[TournamentCommands]._locks
    wait_for = locks.wait_for
    monkeypatch.setattr(locks, "wait_for", lambda name: waiting.set() or wait_for(name))

    with ThreadPoolExecutor() as others:

        def slowly(*arguments):
            draws.append(others.submit(event.do, event.ids[len(draws)], "check-in"))
            assert waiting.wait(30)
            return draw(*arguments)

        monkeypatch.setattr(rounds, "draw", slowly)
        event.draw(1)

    assert [each.result()["checked_in"] for each in draws] == [True]
    last = [line["type"] for line in event.read("/audit")["audit"][-2:]]
    assert last == ["round_published", "entrant_checked_in"]


def test_coming_and_going_has_an_end_but_leaving_is_never_refused(aiko, ben):
    event = Event(aiko)
    for _ in range(limits.MOST_RETURNS + 1):
        entrant = ok(event.ask("POST", "/entrants", by=ben))["id"]
        ok(event.ask("POST", f"/entrants/{entrant}/drop", by=ben))

    assert refusal(event.ask("POST", "/entrants", by=ben)) == (422, "too_many_requests")
    assert event.read()["entrant_count"] == 0
