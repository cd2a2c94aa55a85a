"""The words of a removed board or tournament are shown nowhere."""

import re

import pytest

from service.app import create_app
from service.features.backup.rebuilder import Rebuilder
from service.features.games.store import Tables
from service.features.tournaments.store import Tournaments
from tests.support.boards import grid, make_board, ring
from tests.support.client import ok, play
from tests.support.tournaments import SWISS, Event

WHY, RUDE = {"reason": "Abuse"}, "Rudeword"


def rude_board(game):
    if game == "spokes":
        return ring() | {"name": RUDE}
    data = grid()
    for each in (*data["areas"].values(), *data["generals"].values()):
        each["name"] = {"en": RUDE, "ja": RUDE}
    return data


def showing(reader, **blanks):
    """Return the addresses that show the word, of all that these blanks can fill."""
    found = set()
    for rule in reader.app.url_map.iter_rules():
        if "GET" not in rule.methods or not rule.arguments or not rule.arguments <= blanks.keys():
            continue
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: str(blanks[blank[1]]), rule.rule)
        with reader.app.test_client().get(
            f"{path}?version=5&versions=5", headers={"Authorization": f"Bearer {reader.token}"}
        ) as answer:
            streamed = answer.mimetype == "text/event-stream"
            chunks = answer.iter_encoded()
            body = next(c for c in chunks if b"data:" in c) if streamed else answer.data
        if RUDE.encode() in body:
            found.add(rule.rule)
    return found


@pytest.mark.parametrize("name", ["spokes", "kanno"])
def test_a_removed_boards_words_leave_its_games(
    name, aiko, ben, mod, sign_up, start, velodrome, work
):
    players = aiko, ben, sign_up("Chie")
    board = make_board(aiko, name, rude_board(name), name=RUDE, visibility="public")["id"]
    twin = make_board(ben, name, rude_board(name))["id"]
    game = play(
        aiko.open_game(*players[1:], game=name, options={"board": board}), *players, moves=4
    )
    other = ben.open_game(game=name, options={"board": twin}, hot_seat=True)
    work("views")
    elsewhere = aiko.through(create_app(start()))  # This process is not told of the removal.
    before = showing(elsewhere, game=game["id"])
    assert {f"/api/v1/games/<game>/{part}" for part in ("events", "export", "stream")} <= before
    assert RUDE in str(ben.read(other, "/terrain"))
    record = aiko.get(f"/games/{game['id']}/export").data
    trial = ok(aiko.post(f"/boards/{board}/trials", {"games": 1}))["id"]
    ok(aiko.delete(f"/boards/{board}"))
    assert f"/moderation/act?board={board}" in mod.page(f"/moderation/act?game={game['id']}").text
    assert f"DELETE /moderation/boards/{board}" in mod.page(f"/moderation/act?board={board}").text

    ok(mod.delete(f"/moderation/boards/{board}", WHY))

    assert showing(elsewhere, game=game["id"], board=board, trial=trial) == set()
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []
    assert RUDE not in repr(velodrome[Tables].load(game["id"]))
    assert RUDE not in aiko.get("/me/export").text
    assert RUDE in str(ben.read(other, "/terrain"))
    assert play(game, *players, moves=2)["version"] > game["version"]
    for file in (record, aiko.get(f"/games/{game['id']}/export").data):
        imported = ok(aiko.post("/games/import", data=file))
        assert imported["imported"] == "verified"
        assert RUDE not in str(aiko.read(imported, "/terrain"))


def test_a_tournament_on_a_removed_board_goes_on_without_its_words(aiko, ben, mod, velodrome, work):
    board = make_board(aiko, data=rude_board("spokes"), visibility="public")["id"]
    pairs, options = SWISS | {"table_size": 2}, {"board": board}
    cup = Event(aiko, pairs, entrants=[aiko, ben], play="online", options=options)

    ok(mod.delete(f"/moderation/boards/{board}", WHY))

    game = {"id": cup.draw(1)["tables"][0]["game"]}
    work()
    assert RUDE not in repr(velodrome[Tournaments].load(cup.created["id"]))
    assert aiko.read(game, "/terrain")["terrain"]["spaces"] == ring()["spaces"]
    assert RUDE not in str(aiko.read(game, "/events"))


def test_a_removed_tournaments_words_are_shown_to_nobody(aiko, mod, work):
    cup = Event(aiko, entrants=3, name=RUDE, description=RUDE)
    cup.ids.append(cup.enter(name=RUDE, club=RUDE)["id"])
    season = ok(aiko.post("/seasons", {"name": "Year", "game": "spokes", "points": [1]}))["id"]
    ok(aiko.put(f"/seasons/{season}{cup.path}"))
    cup.play(1)
    blanks = {"tournament": cup.created["id"], "season": season, "number": 1}
    assert "/seasons/<season>/audit" in showing(aiko, **blanks)

    ok(mod.delete(f"/moderation{cup.path}", WHY))

    cup.ask("PATCH", "", {"name": RUDE})
    work()
    assert showing(aiko, **blanks) == set()
    assert RUDE not in mod.get("/moderation/log").text + mod.page("/moderation/log").text
    ok(mod.delete(f"/moderation/hidden{cup.path}", WHY))
    assert showing(mod, **blanks) == set()
