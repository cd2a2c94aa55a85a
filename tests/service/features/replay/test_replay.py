"""Looking back at games: timelines, pictures, the replay's page, and the archive."""

import re
import struct
from html import unescape
from threading import Semaphore
from xml.etree import ElementTree

import pytest
from markupsafe import Markup
from msgspec.structs import replace

from domain.catalogue import GAMES
from projections.listings import listings
from projections.overview import overview_of
from projections.preview import card
from projections.timeline import SPACING
from service.eventstore.streams import Streams
from service.features.games.store import Tables
from service.features.replay import pngs
from service.features.replay.png_writer import render
from service.features.replay.queries import ReplayQueries
from tests.support.client import ok, play, refusal
from tests.support.games import OPEN

PNG = b"\x89PNG"


def finished(host, *guests, **terms):
    game = host.open_game(*guests, **terms)
    for player in (host, *guests):
        if game["status"] == "active":
            game = player.resign(game)
    return game


def found(client, **query):
    return [game["id"] for game in ok(client.get("/archive", query_string=query))["games"]]


def page(app, path, **query):
    return app.test_client().get(path, query_string=query)


def test_every_version_of_a_long_game_is_as_a_replay_from_the_start_gives_it(aiko, velodrome, app):
    game = aiko.open_game(game="kanno", hot_seat=True)
    velodrome[ReplayQueries].timeline(game["id"])  # it must grow with the game
    while game["version"] < 2 * SPACING + 2:
        game = aiko.move(game)
    versions = range(1, game["version"] + 1)

    latest = overview_of(velodrome[Tables].load(game["id"]))
    found = velodrome[ReplayQueries].overviews(game["id"], latest, versions)

    assert found == [overview_of(velodrome[Tables].at(game["id"], n)) for n in versions]


def test_a_late_position_reads_only_the_events_near_it(aiko, velodrome, monkeypatch):
    game = aiko.open_game(game="kanno", hot_seat=True)
    while game["version"] < SPACING + 6:
        game = aiko.move(game)
    aiko.read(game, "/timeline")
    streams, counts = velodrome[Streams], []
    read = streams.read
    monkeypatch.setattr(streams, "read", lambda *a: counts.append(len(got := read(*a))) or got)

    aiko.read(game, f"/positions/{SPACING + 4}")

    assert 0 < sum(counts) < 10


def test_the_chart_follows_the_scores_and_drops_a_turn_that_was_taken_back(aiko):
    game = play(aiko.open_game(game="spokes", seats=2, hot_seat=True), aiko, moves=4)
    before = aiko.read(game, "/timeline")
    moved = aiko.move(game)
    assert len(aiko.read(game, "/timeline")["chart"]) == len(before["chart"]) + 1
    asking = {"command": {"type": "request_takeback"}, "seat": game["waiting_for"][0]}

    back = ok(aiko.submit(game, asking | {"expected_version": moved["version"]}))

    after = aiko.read(game, "/timeline")
    to_go = {bike["seat"]: bike["to_go"] for bike in back["position"]["bikes"]}
    assert after["chart"] == before["chart"]
    assert after["chart"][-1] == {
        "version": game["version"],
        "scores": [to_go[0], to_go[1]],
        "gains": [],
    }
    assert after["turns"] == [*before["turns"], moved["version"], back["version"]]


def test_the_charts_lines_differ_without_colour_and_names_stay_text(sign_up):
    host = sign_up("<b>&")
    game = play(host.open_game(game="spokes", seats=6, hot_seat=True), host, moves=7)

    chart = ElementTree.fromstring(host.get(f"/games/{game['id']}/chart.svg").text)

    lines = chart.findall("*[@data-seat]")
    assert len({line[0].get("stroke-dasharray") for line in lines}) == 6
    assert len({line[-1].get("d") for line in lines}) == 6
    assert "<b>& 1" in chart.itertext()


@pytest.mark.parametrize("name", GAMES)
def test_every_step_of_a_game_has_a_frame(name, aiko, app):
    game = play(aiko.open_game(game=name, hot_seat=True), aiko, moves=6)
    while game["status"] == "active":
        game = aiko.resign(game)
    versions = list(range(1, game["version"] + 1))

    for batch in (versions[n : n + 24] for n in range(0, len(versions), 24)):
        asked = ",".join(map(str, batch))
        frames = ok(page(app, f"/games/{game['id']}/replay/frames", versions=asked))["frames"]
        assert [frame["version"] for frame in frames] == batch

    assert frames[-1]["position"] == game["position"]
    assert "Won by" in frames[-1]["moment"]


@pytest.mark.parametrize("name", GAMES)
def test_a_link_previews_with_the_board_at_its_moment(name, aiko, app):
    start = aiko.open_game(game=name, hot_seat=True, visibility="private")
    game = play(start, aiko, moves=3)

    def preview(path, **query):
        html = page(app, f"/games/{game['id']}{path}", invite=game["invite"], **query).text
        address = unescape(re.search(r'og:image" content="(http://[^"]+)', html)[1])
        return app.test_client().get(address).data

    early, late = preview("/replay", version=start["version"]), preview("")

    assert (early[:4], struct.unpack(">II", early[16:24])) == (PNG, (1200, 630))
    assert early != late == preview("/replay", version=game["version"])


@pytest.mark.parametrize("name", GAMES)
def test_a_game_that_has_not_begun_has_pictures_but_no_replay(name, aiko, app):
    game = aiko.open_game(game=name)

    assert aiko.get(f"/games/{game['id']}/board.png").data.startswith(PNG)
    assert aiko.get(f"/games/{game['id']}/chart.svg").status_code == 200
    assert page(app, f"/games/{game['id']}/replay").location == f"/games/{game['id']}"


@pytest.mark.parametrize("name", OPEN)
def test_a_board_is_drawn_where_there_are_no_fonts(name, aiko):
    start = aiko.open_game(game=name, hot_seat=True)
    versions = [game["version"] for game in (start, aiko.move(start))]
    drawn = (aiko.get(f"/games/{start['id']}/board.svg?version={n}").text for n in versions)

    one, other = (render(card(Markup(each)), fonts=False) for each in drawn)

    assert one.startswith(PNG)
    assert one != other


def test_only_so_many_pictures_wait_to_be_drawn_and_a_drawn_one_needs_no_place(aiko, monkeypatch):
    start = aiko.open_game(hot_seat=True)
    path, versions = f"/games/{start['id']}/board.png?version=", (start, aiko.move(start))
    drawn, other = (f"{path}{each['version']}" for each in versions)
    pngs.as_png.cache_clear()
    monkeypatch.setattr(pngs, "_places", places := Semaphore(1))
    picture = aiko.get(drawn).data

    with places:
        assert aiko.get(drawn).data == picture
        assert refusal(aiko.get(other)) == (429, "rate_limited")
    assert aiko.get(other).data.startswith(PNG)


def test_a_private_game_is_not_replayed_to_strangers(aiko, app):
    game = aiko.open_game(hot_seat=True, visibility="private")
    paths = [f"/games/{game['id']}/replay{part}" for part in ("", "/frames")]
    paths += [f"/api/v1/games/{game['id']}/{p}" for p in ("timeline", "chart.svg", "board.png")]

    for path in paths:
        assert page(app, path, versions=1).status_code == 404
        assert page(app, path, versions=1, invite=game["invite"]).status_code == 200


def test_a_version_that_the_game_lacks_is_refused(aiko, app):
    path = f"/games/{aiko.open_game(hot_seat=True)['id']}/replay"

    assert page(app, path, version=999).status_code == 404
    assert page(app, path, version="x").status_code == 400
    assert page(app, f"{path}/frames", versions="1,999").status_code == 404
    assert page(app, f"{path}/frames", versions=",".join("1" * 25)).status_code == 400


def test_the_archive_is_filtered_in_any_combination(aiko, ben, sign_up, visitor, clock, work, app):
    race = finished(aiko, ben, game="spokes")["id"]
    clock.advance(hours=12)  # the first moment of 2 January
    solo = finished(aiko, game="spokes", options={"mode": "solo"})["id"]
    clock.advance(days=1)
    war = finished(ben, aiko, sign_up("Chie"), game="kanno")["id"]
    finished(aiko, ben, visibility="private")
    aiko.open_game(ben)
    work("views")

    assert found(visitor) == [war, solo, race]
    assert found(visitor, player=ben.id) == [war, race]
    assert found(visitor, game="spokes") == [solo, race]
    assert found(visitor, mode="standard") == [war, race]
    assert found(visitor, player=aiko.id, game="spokes", mode="solo") == [solo]
    assert found(visitor, game="kanno", mode="solo") == found(visitor, player="nobody") == []
    assert found(visitor, to="2030-01-01") == [race]
    assert found(visitor, player=aiko.id, **{"from": "2030-01-02", "to": "2030-01-02"}) == [solo]
    assert found(visitor, **{"from": "0001-01-01", "to": "9999-12-31"}) == [war, solo, race]
    by_name = page(app, "/archive", name="ben", game="", mode="", to="").text
    assert [game in by_name for game in (war, solo, race)] == [True, False, True]
    assert "No player is called Zed." in page(app, "/archive", name="Zed").text


def test_paging_the_archive_gives_each_game_once(aiko, ben, visitor, work):
    games = [finished(aiko, ben) for _ in range(3)]
    games += [finished(aiko, game="spokes", options={"mode": "solo"}) for _ in range(2)]
    work("views")

    seen, query = [], {"limit": 2}
    for _ in range(3):
        answer = ok(visitor.get("/archive", query_string=query))
        seen += [game["id"] for game in answer["games"]]
        query["cursor"] = answer["next"]

    assert (sorted(seen), answer["next"]) == (sorted(game["id"] for game in games), None)


@pytest.mark.parametrize("query", ["from=soon", "mode=x", "from=2030-02-01&to=2030-01-01"])
def test_a_search_that_makes_no_sense_is_refused(query, visitor):
    assert refusal(visitor.get(f"/archive?{query}")) == (400, "invalid_request")


def test_a_finished_game_is_on_few_lists_and_an_imported_one_on_its_importers(aiko, ben, velodrome):
    table = velodrome[ReplayQueries].timeline(finished(aiko, ben)["id"]).table

    imported = type(table.terms)(**vars(table.terms) | {"imported": "verified"})

    assert len(listings(table)) == 4 + 2 * 3
    assert listings(replace(table, terms=imported)).keys() == {
        f"player:{table.creator}:past",
        "to-pack",
    }
