import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from domain.catalogue import GAMES
from domain.messages import Refusal
from service.features.backup.rebuilder import Rebuilder
from tests.support.client import ok, play, play_to_the_end, refusal
from tests.support.games import OPEN, OUR_GAMES
from tests.support.tournaments import Event
from workers.cli.main import main

ROOT = Path(__file__).parents[4]
RECORDS = {file.stem: file for file in sorted((ROOT / "tests/records").glob("*.json"))}
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/record.schema.json").read_text()))


def record(name):
    return json.loads(RECORDS[name].read_text())


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


def take_in(player, file):
    return player.post("/games/import", data=file if isinstance(file, bytes) else json.dumps(file))


def story(player, game):
    return [line["text"] for line in player.read(game, "/history")["turns"]]


def test_a_name_in_an_imported_game_is_no_account(ben):
    game = ben.open_game(hot_seat=True)
    ben.resign(game)
    guest = ok(take_in(ben, ben.read(game, "/export")))["seats"][0]["player"]["id"]
    event = Event(ben, play="online", clock={"initial": 60, "increment": 60, "cap": 60})
    assert refusal(ben.get(f"/players/{guest}")) == (404, "not_found")
    for part in ("/entrants", "/admins"):
        assert refusal(event.ask("POST", part, {"player": guest})) == (400, "invalid_request")


def test_there_is_a_frozen_record_for_every_game_and_mode():
    assert {f"{game}-{mode}" for game in OUR_GAMES for mode in GAMES[game].modes} <= set(RECORDS)


@pytest.mark.parametrize("name", RECORDS)
def test_a_frozen_record_opens_whole_and_can_travel_on(ben, name):
    frozen = record(name)
    SCHEMA.validate(frozen)
    game = ok(take_in(ben, frozen))
    judged = frozen["events"][0]["data"]["revision"] == GAMES[game["game"]].revision
    assert game["imported"] == ("verified" if judged else "unverified")
    assert (game["version"], game["result"]) == (
        frozen["last_version"],
        frozen["events"][-1]["data"],
    )

    again = ben.read(game, "/export")
    SCHEMA.validate(again)
    assert story(ben, ok(take_in(ben, again))) == story(ben, game)


@pytest.mark.parametrize("name", OPEN)
def test_an_imported_game_is_read_only_and_belongs_to_nobody(aiko, name, work):
    original = play(aiko.open_game(game=name, hot_seat=True, visibility="private"), aiko, moves=3)
    game = ok(take_in(aiko, aiko.read(original, "/export")))
    work()

    assert (game["position"], story(aiko, game)) == (original["position"], story(aiko, original))
    assert game["seats"][0]["player"]["name"] == "Aiko"
    assert aiko.id not in json.dumps([game, aiko.read(game, "/events")])
    assert [each["id"] for each in ok(aiko.get("/me/games"))["games"]] == [
        original["id"],
        game["id"],
    ]
    assert refusal(aiko.submit(game, aiko.legal_move(game))) == (422, "read_only")


@pytest.mark.parametrize("name", ["spokes-eventful", "kanno-standard"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_that_an_editor_saved_again_imports_the_same(aiko, name, encoding):
    frozen = record(name)
    frozen["players"] = dict.fromkeys(frozen["players"], "愛子")
    saved = json.dumps(frozen, sort_keys=True, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    clean, edited = ok(take_in(aiko, frozen)), ok(take_in(aiko, saved.encode(encoding)))
    assert (edited["position"], story(aiko, edited)) == (clean["position"], story(aiko, clean))


@pytest.mark.parametrize(
    ("name", "kind", "doctor"),
    [
        ("spokes-standard", "bike_moved", lambda e: e["data"]["route"].append("a1")),
        ("spokes-standard", "marker_moved", lambda e: e["cause"]["command"].update(spoke="d1-d2")),
        ("spokes-standard", "marker_moved", lambda e: e["cause"].update(seat=9)),
        ("spokes-standard", "spoke_swapped", lambda e: e["data"].update(bonus=1)),
        ("spokes-standard", "spoke_swapped", lambda e: e.update(type="server_was_down")),
        ("spokes-standard", "spokes_dealt", lambda e: e["data"].update(colours=["red"] * 190)),
        ("spokes-standard", "game_finished", lambda e: e["data"]["places"].reverse()),
        ("spokes-standard", "game_created", lambda e: e["data"]["terrain"].update(line=[])),
        ("spokes-standard", "game_created", lambda e: e["data"].update(revision=999)),
        ("spokes-standard", "game_created", lambda e: e["data"].update(seats=10**9)),
        ("spokes-eventful", "seat_timed_out", lambda e: e["cause"].update(seat=2)),
        ("spokes-eventful", "taken_back", lambda e: e["data"].update(to=1)),
        ("spokes-eventful", "clocks_set", lambda e: e["data"].update(running=[7])),
        ("kanno-standard", "battle_fought", lambda e: e["data"]["attacks"][0]["dice"].append(6)),
        ("kanno-standard", "control_changed", lambda e: e["data"].update(area="nowhere")),
    ],
)
def test_a_doctored_record_is_refused_at_its_first_bad_event(aiko, redis, name, kind, doctor):
    doctored, stored = record(name), redis.dbsize()
    doctor(event := first(doctored, kind))
    answer = take_in(aiko, doctored)
    assert (*refusal(answer), answer.json["version"]) == (422, "invalid_record", event["version"])
    assert redis.dbsize() == stored


def test_a_cut_off_record_is_refused_wherever_it_was_cut(aiko):
    frozen = record("spokes-standard")
    turn = first(frozen, "marker_moved")["version"]
    lines = RECORDS["spokes-standard"].read_bytes().splitlines(keepends=True)
    for kept in (turn - 1, turn):
        for file in (
            frozen | {"events": frozen["events"][:kept]},
            b"".join(lines[: kept + 1]) + b'{"ver',
        ):
            answer = take_in(aiko, file)
            assert (answer.json["version"], "cut off" in answer.json["detail"]) == (kept + 1, True)


def test_a_changed_rule_leaves_stored_games_readable_and_their_records_unverified(
    aiko, start, velodrome, monkeypatch, work
):
    game = play_to_the_end(aiko.open_game(game="spokes", hot_seat=True), aiko)
    told, exported = story(aiko, game), aiko.read(game, "/export")
    work()

    def forbid_everything(*_):
        raise Refusal("wrong_colour", "The game is over.")

    corrected = replace(GAMES["spokes"], decide_for=forbid_everything)
    monkeypatch.setitem(GAMES, "spokes", corrected)
    assert refusal(take_in(aiko, exported)) == (422, "invalid_record")
    monkeypatch.setitem(GAMES, "spokes", replace(corrected, revision=corrected.revision + 1))

    restarted = start()
    restarted[Rebuilder].renew(restarted.now())
    assert list(restarted[Rebuilder].verify(lambda _: None)) == []
    imported = ok(take_in(aiko, exported))
    assert (imported["imported"], story(aiko, imported)) == ("unverified", told)
    first(exported, "bike_moved")["data"]["route"] = ["nowhere"]
    assert take_in(aiko, exported).json["version"] == first(exported, "bike_moved")["version"]


@pytest.mark.parametrize("name", ["spokes-eventful", "kanno-standard"])
def test_a_fork_plays_on_from_the_last_whole_command(aiko, ben, name, work):
    source = ok(take_in(aiko, record(name)))
    events = record(name)["events"]
    begins = [event["version"] for event in events if "cause" in event]
    cut = next(a for a, b in pairwise(begins[16:]) if b - a > 1)

    fork = ok(ben.post(f"/games/{source['id']}/fork", {"version": cut, "bots": {"2": "easy"}}))

    assert fork["position"] == ben.read(source, f"/positions/{cut - 1}")["position"]
    assert [seat["player"] and seat["player"]["id"] for seat in fork["seats"]] == [
        ben.id,
        ben.id,
        None,
    ]
    assert (fork["hot_seat"], fork["clock"], fork["imported"]) == (True, None, None)
    work()
    fork = ben.move(fork)
    assert ok(take_in(ben, ben.read(fork, "/export")))["imported"] == "verified"


def test_a_fork_needs_a_started_game_and_a_seat_for_its_player(aiko):
    path = f"/games/{aiko.open_game(game='spokes', hot_seat=True)['id']}/fork"
    assert refusal(aiko.post(path, {"version": 1})) == (422, "not_started")
    assert refusal(aiko.post(path, {"version": 99})) == (404, "not_found")
    assert aiko.post(path, {"bots": {"0": "easy", "1": "easy"}}).json["field"] == "bots"


def test_the_command_line_tells_a_record_and_refuses_a_bad_one(tmp_path):
    told = CliRunner().invoke(main, ["replay", str(RECORDS["spokes-eventful"])])
    assert told.exit_code == 0
    for part in ("Spokes: Aiko, Ben, Easy bot", "(taken back)", "Place 3: Ben", "Verified"):
        assert part in told.output

    (tmp_path / "cut.json").write_bytes(RECORDS["spokes-eventful"].read_bytes()[:-40])
    refused = CliRunner().invoke(main, ["replay", str(tmp_path / "cut.json")])
    assert (refused.exit_code, "cut off" in refused.output) == (1, True)


def imported_from(game, importer):
    return ok(importer.post("/games/import", data=importer.get(f"/games/{game['id']}/export").data))


def names_in(game, reader):
    return [seat["player"]["name"] for seat in reader.read(game)["seats"]]


def test_an_importer_alone_finds_and_deletes_an_import(aiko, ben, visitor, velodrome, work):
    played = aiko.open_game(ben)
    game = imported_from(played, ben)
    work()
    assert game["id"] in [each["id"] for each in ok(ben.get("/me/games"))["games"]]
    assert (ben.read(game)["may_delete"], aiko.read(game)["may_delete"]) == (True, False)
    assert "Anyone with its address can watch it." in ben.page(f"/games/{game['id']}/replay").text
    for player, which in ((aiko, game), (aiko, played)):
        assert refusal(player.delete(f"/games/{which['id']}")) == (403, "not_an_admin")

    ok(ben.delete(f"/games/{game['id']}"))
    for part in ("", "/events", "/export", "/choices", "/board.svg", "/timeline", "/chat"):
        assert refusal(ben.get(f"/games/{game['id']}{part}")) == (404, "not_found")
    assert [each["id"] for each in ok(ben.get("/me/games"))["games"]] == [played["id"]]
    work()
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []


def test_erasing_an_account_takes_its_name_from_every_import_and_deletes_its_own(aiko, ben):
    played = aiko.open_game(ben)
    saved = ben.get(f"/games/{played['id']}/export").data
    first, own = imported_from(played, ben), imported_from(played, aiko)
    second = imported_from(first, ben)
    saved_again = ben.get(f"/games/{second['id']}/export").data
    assert names_in(second, ben) == ["Aiko", "Ben"]

    ok(aiko.delete("/me"))
    later = [ok(ben.post("/games/import", data=file)) for file in (saved, saved_again)]
    for game in (first, second, *later):
        assert names_in(game, ben) == ["Former player", "Ben"]
    assert refusal(ben.get(f"/games/{own['id']}")) == (404, "not_found")
