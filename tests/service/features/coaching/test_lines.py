import pytest

from domain.catalogue import GAMES
from domain.play import analysis
from tests.domain.kanno.campaign import SOUTH, TAKAUJI, Dice, bands, march_of
from tests.service.features.coaching.test_coaching import (
    LONG_RIDE,
    SHORT_RIDE,
    address,
    execute,
    race,
)
from tests.service.features.coaching.test_reviews import LAST_MARCH
from tests.support.client import ok, play, refusal


def try_line(who, game, version, *commands, **more):
    return who.post(address(game, "/lines"), {"version": version, "commands": commands} | more)


def given_up(player, game):
    while (game := player.resign(game))["status"] == "active":
        pass
    return game


def test_a_visitor_tries_another_move_and_the_best_reply_and_nothing_is_stored(
    aiko, visitor, redis
):
    game = race(aiko, hot_seat=True)
    ridden = execute(aiko, game, SHORT_RIDE)
    aiko.resign(game)
    logs = {key: redis.dump(key) for key in redis.scan_iter("*:log:*")}

    short, long = (ok(try_line(visitor, game, game["version"], r)) for r in (SHORT_RIDE, LONG_RIDE))
    reply = ok(try_line(visitor, game, game["version"], LONG_RIDE, long["best"]["command"]))

    assert short["position"] == ridden["position"]
    assert (long["position"]["bikes"][0]["space"], long["seat"], reply["seat"]) == ("a5", 1, 0)
    assert long["chances"][0] > short["chances"][0]
    assert reply["text"] == [long["best"]["text"]]
    assert logs == {key: redis.dump(key) for key in redis.scan_iter("*:log:*")}


def test_a_move_that_the_rules_refuse_is_named_by_its_place_in_the_line(aiko):
    game = race(aiko, hot_seat=True)
    end = aiko.resign(game)["version"]

    answer = try_line(aiko, game, game["version"], SHORT_RIDE, SHORT_RIDE)

    assert (answer.status_code, answer.json["command"]) == (422, 1)
    assert refusal(try_line(aiko, game, end, SHORT_RIDE)) == (422, "game_over")
    assert try_line(aiko, game, end + 1).status_code == 400
    assert try_line(aiko, game, game["version"], {"type": "resign"}).status_code == 400


def test_a_line_keeps_the_games_dice_or_rolls_again_the_same_for_everybody(aiko, ben, monkeypatch):
    monkeypatch.setattr("service.features.games.commands._DICE", Dice([1] * 4, [6] * 2))
    units = bands(SOUTH, "ise", 4) + bands(TAKAUJI, "kyo", 2)
    game = aiko.open_game(game="kanno", hot_seat=True, position=LAST_MARCH | {"units": units})
    attack = march_of("kyo", *(unit["id"] for unit in units[:4]))
    ended = execute(aiko, game, attack)

    def after(who, roll):
        return ok(try_line(who, game, game["version"], attack, rolls=[roll]))

    assert (after(aiko, 0)["rolled"], after(aiko, 0)["position"]) == (True, ended["position"])
    assert after(aiko, 1) == after(ben, 1)
    assert any(after(aiko, roll)["position"] != ended["position"] for roll in (1, 2, 3))


def test_no_line_is_tried_in_a_running_game_nor_in_a_fork_or_an_import_of_one(aiko, ben, sign_up):
    chie, live = sign_up("Chie"), play(aiko.open_game(ben), aiko, ben, moves=4)
    fork = given_up(chie, ok(chie.post(address(live, "/fork"), {})))
    imported = ok(chie.post("/games/import", chie.read(live, "/export")))
    twice_removed = given_up(chie, ok(chie.post(address(imported, "/fork"), {})))

    for game in (live, imported):
        assert refusal(try_line(chie, game, live["version"])) == (422, "not_finished")
    for game in (live, imported, fork, twice_removed):
        assert try_line(chie, game, live["version"]).status_code == 422
        assert chie.page(address(game, "/lines")).status_code == 422
        assert chie.post("/studies", {"game": game["id"], "name": "Theirs"}).status_code == 422

    aiko.resign(live)
    for game in (live, fork, twice_removed):
        assert ok(try_line(chie, game, live["version"]))["best"]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_played_on_by_its_choices_for_each_seat_in_turn(name, aiko, monkeypatch):
    monkeypatch.setattr(analysis, "PLAYOUTS", 5)
    monkeypatch.setattr("service.features.coaching.lines.THINKING_SECONDS", 0.02)
    game = aiko.open_game(game=name, hot_seat=True, seats=max(2, GAMES[name].seats[0]))
    given_up(aiko, game)
    commands, seats = [], set()

    for _ in range(6):
        line = ok(try_line(aiko, game, game["version"], *commands))
        commands.append(line["choices"][-1]["command"])
        seats.add(line["seat"])
        assert sum(line["chances"]) == pytest.approx(1, abs=0.001)
        assert line["best"]["text"]

    assert len(seats) > 1
    assert 'id="chances"' in aiko.page(address(game, "/lines")).text
