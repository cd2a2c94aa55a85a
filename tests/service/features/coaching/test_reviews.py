import pytest

from domain.catalogue import GAMES
from domain.play import analysis
from service.features.coaching.reviews import Reviews
from tests.domain.kanno.campaign import (
    PASS,
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    Dice,
    apart,
    bands,
    march_of,
)
from tests.service.features.coaching.test_coaching import (
    LONG_RIDE,
    SHORT_RIDE,
    address,
    execute,
    race,
)
from tests.support.client import ok, play, refusal

LAST_MARCH = {"turn": 6, "phase": 2, "marches_left": {SOUTH: 1, TAKAUJI: 0, TADAYOSHI: 0}}


def reviewed(reader, game, work, **query):
    asked = reader.read(game, "/review", **query)
    assert (asked["status"], asked["seats"], asked["moves"]) == ("pending", [], [])
    work("reviews")
    review = reader.read(game, "/review", **query)
    assert review["status"] == "ready"
    return review


def test_a_short_ride_is_marked_and_the_better_one_is_shown_with_its_line(aiko, work):
    game = race(aiko, hot_seat=True)
    ridden = execute(aiko, game, SHORT_RIDE)
    aiko.resign(game)

    review = reviewed(aiko, game, work)

    [move], (first, second) = review["moves"], review["seats"]
    [line, *_] = aiko.read(game, "/history")["turns"]
    assert (move["before"], move["version"]) == (game["version"], ridden["version"])
    assert (move["seat"], move["text"], move["luck"]) == (0, line["text"], [])
    assert move["mark"]
    assert sum(move["chances"]) == pytest.approx(1, abs=0.001)
    assert "spokes more." in move["better"]["contrast"]
    assert move["better"]["contrast"] in move["better"]["text"]
    assert (first["miss"]["loss"], first["accuracy"] < 0.8) == (move["loss"], True)
    assert second == {"seat": 1, "accuracy": None, "best": None, "miss": None}
    assert aiko.get(address(game, f"/review/{move['version']}/better.svg")).status_code == 200
    assert refusal(aiko.get(address(game, "/review/1/better.svg"))) == (404, "not_found")
    fork = ok(aiko.post(address(game, "/fork"), {"version": move["before"]}))
    assert len(move["better"]["line"]) == 3
    for advice in (move["better"], *move["better"]["line"]):
        execute(aiko, fork, advice["command"])


def test_the_better_move_gives_nothing_away(aiko, work):
    game = race(aiko, hot_seat=True)
    aiko.resign(execute(aiko, game, SHORT_RIDE))
    [short] = reviewed(aiko, game, work)["moves"]
    again = race(aiko, hot_seat=True)
    aiko.resign(execute(aiko, again, short["better"]["command"]))

    review = reviewed(aiko, again, work)

    [best] = review["moves"]
    assert (best["loss"], best["mark"], best["better"]) == (0, None, None)
    assert best["chances"][0] - short["chances"][0] == pytest.approx(short["loss"], abs=0.002)
    assert review["seats"][0]["accuracy"] == 1


def test_a_good_attack_that_fails_is_bad_luck_and_no_mistake(aiko, work, monkeypatch):
    monkeypatch.setattr("service.features.games.commands._DICE", Dice([1] * 4, [6] * 2))
    units = bands(SOUTH, "ise", 4) + bands(TAKAUJI, "kyo", 2)
    control = {"kyo": TAKAUJI, "ise": SOUTH, "nanki": SOUTH, "nobi": SOUTH}
    given = LAST_MARCH | {"units": units, "control": control, "score": {SOUTH: 40, TAKAUJI: 43}}
    game = aiko.open_game(game="kanno", hot_seat=True, position=given)
    execute(aiko, game, march_of("kyo", *(unit["id"] for unit in units[:4])))

    [move] = reviewed(aiko, game, work)["moves"]

    assert (move["loss"], move["chances"]) == (0, [0, 1, 0])
    assert move["luck"][0] < -0.3
    assert "Bad luck for" in aiko.page(address(game, "/review/turns")).text


def test_a_turn_that_was_taken_back_is_left_out(aiko, work):
    game = race(aiko, hot_seat=True)
    execute(aiko, game, LONG_RIDE)
    execute(aiko, game, {"type": "request_takeback"}, seat=0)
    ridden = execute(aiko, game, SHORT_RIDE)
    aiko.resign(game)
    assert [move["version"] for move in reviewed(aiko, game, work)["moves"]] == [ridden["version"]]


def test_a_stand_ins_move_is_charted_but_counts_against_nobody(aiko, ben, sign_up, work):
    game = aiko.open_game(ben, sign_up("Chie"), game="kanno", position={"units": apart()})
    aiko.resign(game)
    work("bots")
    ben.resign(game)

    review = reviewed(aiko, game, work)

    assert {(m["seat"], m["loss"], m["chances"][0]) for m in review["moves"]} == {(0, 0, 0)}
    assert review["seats"][0]["accuracy"] is None


def test_it_fills_in_a_move_at_a_time_and_equals_that_of_the_imported_game(aiko, velodrome, work):
    game = aiko.open_game(game="kanno", hot_seat=True, position={"units": apart()})
    execute(aiko, game, aiko.read(game, "/hint")["command"])
    execute(aiko, game, PASS)
    while aiko.resign(game)["status"] == "active":
        pass
    imported, seen = ok(aiko.post("/games/import", aiko.read(game, "/export"))), []

    for _ in range(3):
        velodrome[Reviews].advance(game["id"], 0)
        review = aiko.read(game, "/review")
        seen.append((review["status"], len(review["moves"])))

    assert seen == [("pending", 1), ("pending", 2), ("ready", 2)]
    assert review == reviewed(aiko, imported, work)


def test_it_is_made_only_on_request_after_the_end_and_keeps_a_game_private(aiko, ben, work):
    game = race(aiko, hot_seat=True, visibility="private")
    assert refusal(aiko.get(address(game, "/review"))) == (422, "not_finished")
    aiko.resign(game)
    work()
    for part in ("/review", "/review/1/better.svg"):
        assert refusal(ben.get(address(game, part))) == (404, "not_found")
    assert len(reviewed(ben, game, work, invite=game["invite"])["seats"]) == 2


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_reviewed_and_no_better_move_reads_as_the_one_played(
    name, aiko, work, monkeypatch
):
    monkeypatch.setattr(analysis, "PLAYOUTS", 20)
    game = play(
        aiko.open_game(game=name, hot_seat=True, seats=max(2, GAMES[name].seats[0])), aiko, moves=6
    )
    while aiko.resign(game)["status"] == "active":
        pass

    moves = reviewed(aiko, game, work)["moves"]

    assert len(moves) == 6
    for move in moves:
        assert sum(move["chances"]) == pytest.approx(1, abs=0.001)
        assert bool(move["better"]) == (move["loss"] > 0)
        assert not move["better"] or move["better"]["text"] != move["text"]
    assert 'class="chart"' in aiko.page(address(game, "/review/turns")).text


def test_a_package_is_reviewed_through_its_search(aiko, work):
    game = aiko.open_game(game="hex", hot_seat=True, options={"size": 5})
    for cell in ("c1", "a1", "c2", "b5", "c3", "a3", "c4", "e1", "e3", "c5"):  # c5 would have won.
        execute(aiko, game, {"type": "place", "cell": cell})
    aiko.resign(game)

    missed = reviewed(aiko, game, work)["moves"][8]

    assert (missed["better"]["command"]["cell"], missed["loss"] > 0) == ("c5", True)
