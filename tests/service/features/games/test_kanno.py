import pytest

from tests.domain.kanno.campaign import (
    PASS,
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    apart,
    bands,
    march_of,
)
from tests.support.client import ok, play_to_the_end, refusal

TWO_MARCHES = [march_of("tsukushi", f"south-saikai-{n}") for n in (1, 2)]


def given(player, units, **position):
    return player.open_game(game="kanno", hot_seat=True, position={"units": units, **position})


def body(game, *commands):
    return {"expected_version": game["version"], "commands": list(commands)}


def eve_of_battle(player):
    units = apart() + bands(SOUTH, "sobu", 2) + bands(TAKAUJI, "sobu", 3)
    return given(player, units, marches_left={SOUTH: 1, TAKAUJI: 0, TADAYOSHI: 0})


def test_several_marches_and_a_pass_are_sent_together(aiko):
    game = given(aiko, apart())
    position = ok(aiko.submit(game, body(game, *TWO_MARCHES, PASS)))["position"]
    assert (position["to_move"], position["marches_left"][SOUTH]) == (TAKAUJI, 3)
    assert [unit["area"] for unit in position["units"] if unit["moved"]] == ["tsukushi"] * 2


@pytest.mark.parametrize(
    ("last", "code"), [([TWO_MARCHES[0], PASS], "already_moved"), ([PASS, PASS], "not_your_turn")]
)
def test_one_refused_command_stores_none_of_those_sent_with_it(aiko, last, code):
    game = given(aiko, apart())
    assert refusal(aiko.submit(game, body(game, *TWO_MARCHES, *last))) == (422, code)
    assert aiko.read(game) == game


@pytest.mark.parametrize(
    ("command", "event", "text"),
    [
        (PASS, "side_passed", "Southern Court stopped marching for this phase."),
        (TWO_MARCHES[0], "stack_marched", "Southern Court marched 1 band from Saikai to Tsukushi."),
    ],
)
def test_a_preview_stops_before_the_first_die(aiko, command, event, text):
    game = eve_of_battle(aiko)

    preview = ok(aiko.post(f"/games/{game['id']}/preview", body(game, command)))

    assert ([each["type"] for each in preview["events"]], preview["text"]) == ([event], [text])
    assert len(preview["position"]["units"]) == len(game["position"]["units"])
    assert "dice" not in str(preview)
    assert aiko.read(game) == game


def test_a_preview_does_not_show_how_a_tie_for_the_order_falls(aiko):
    game = given(aiko, apart(), phase=2, marches_left={TAKAUJI: 0, TADAYOSHI: 0})
    preview = ok(aiko.post(f"/games/{game['id']}/preview", body(game, PASS)))
    shown = {each["type"] for each in preview["events"]}
    assert shown == {"side_passed", "control_changed", "points_scored"}
    assert preview["position"]["turn"] == 1


def test_the_history_shows_the_dice_that_were_stored(aiko):
    game = eve_of_battle(aiko)

    ok(aiko.submit(game, body(game, PASS)))

    events = aiko.read(game, "/events")["events"]
    (battle,) = (each["data"] for each in events if each["type"] == "battle_fought")
    lines = [turn["text"] for turn in aiko.read(game, "/history")["turns"]]
    (report,) = (line for line in lines if "Battle in Sōbu" in line)
    assert [len(attack["dice"]) for attack in battle["attacks"]] == [2, 3]
    for attack in battle["attacks"]:
        assert f"rolled {' '.join(map(str, attack['dice']))} against" in report


def test_one_person_and_two_bots_play_to_the_end(aiko, work):
    game = aiko.open_game(game="kanno", bots=["easy", "easy"])

    while game["status"] == "active":
        if game["waiting_for"] == [0]:
            if game["position"]["turn"] == 1:
                game = aiko.move(game)
            else:  # passing keeps the test short
                game = ok(aiko.submit(game, body(game, PASS)))
        else:
            version = game["version"]
            work("bots")
            game = aiko.read(game)
            assert game["version"] > version

    assert (game["position"]["turn"], game["result"]["reason"]) == (6, "points")
    assert {turn["seat"] for turn in aiko.read(game, "/history")["turns"]} >= {0, 1, 2}


def test_a_resigned_side_is_run_by_a_bot_and_placed_last(aiko, ben, sign_up, work):
    chie = sign_up("Chie")
    control = dict.fromkeys(["sobu", "nanki", "joso", "tokai"], SOUTH)
    position = {"units": apart(1), "turn": 6, "phase": 2, "control": control}
    game = aiko.resign(aiko.open_game(ben, chie, game="kanno", position=position))
    assert refusal(aiko.submit(game, body(game, PASS))) == (422, "not_your_turn")

    game = play_to_the_end(game, ben, chie, work=work)

    points = game["position"]["points"]
    assert (max(points, key=points.get), game["result"]["places"][0]) == (SOUTH, 3)


@pytest.mark.parametrize(("language", "skipped"), [("en", "skipped"), ("ja", "飛ばす")])
def test_the_rules_page_credits_its_sources_and_shows_the_worked_example(app, language, skipped):
    page = app.test_client().get("/rules/kanno", headers={"Accept-Language": language}).text
    assert "青侍" in page
    assert "YSGA" in page
    assert f"<td>{skipped}</td><td>{skipped}</td><td>1</td>" in page
