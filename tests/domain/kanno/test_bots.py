"""The bots' sense."""

from functools import partial
from random import Random

import pytest

from domain.games.kanno.commands import March, Pass
from domain.games.kanno.forecast import forecast
from domain.games.kanno.game import KANNO
from domain.games.kanno.realm import MOST_UNITS, standard_realm
from domain.games.kanno.sides import SIDES
from projections.conformance.playing import bot_move, play_out, sit_down
from projections.language import localize
from tests.bench.selfplay import play

AREAS = list(standard_realm()["areas"])
ALL_OURS = dict.fromkeys(AREAS, "south")
PASS = {"type": "pass"}


def bands(side, area, count):
    return [
        {"id": f"{side}-{area}-{n}", "side": side, "kind": "band", "area": area}
        for n in range(count)
    ]


def choice(units, level="easy", **position):
    uow = sit_down("kanno", {}, position={"units": units, **position})
    return bot_move(uow.table, Random(0), level)


def test_it_takes_the_most_valuable_free_area():
    assert choice(bands("south", "ise", 1), control={"ise": "south"})["to"] == "kyo"


def test_it_splits_a_stack_when_one_band_is_enough():
    assert len(choice(bands("south", "ise", 4))["units"]) == 1


def test_it_attacks_a_weaker_enemy():
    units = bands("south", "dewa", 5) + bands("takauji", "kita_mutsu", 2)

    move = choice(units, control=ALL_OURS | {"kita_mutsu": "takauji"})

    assert move["to"] == "kita_mutsu"
    assert len(move["units"]) > 2


def test_it_leaves_a_stronger_enemy_alone():
    units = bands("south", "dewa", 2) + bands("takauji", "kita_mutsu", 5)

    assert choice(units, control=ALL_OURS | {"kita_mutsu": "takauji"}) == PASS


def test_it_leaves_a_guard_in_the_capital_when_an_enemy_is_near():
    units = bands("south", "kyo", 3) + bands("takauji", "sanin", 2)
    control = ALL_OURS | {"kaetsu": None, "sanin": "takauji"}

    move = choice(units, control=control)

    assert len(move["units"]) < 3


def test_it_garrisons_a_threatened_area():
    units = bands("south", "ise", 2) + bands("takauji", "sanin", 2)

    assert choice(units, control=ALL_OURS)["to"] == "kyo"


@pytest.mark.parametrize(("rival_marches", "expected"), [(5, "pass"), (0, "march")])
def test_it_keeps_its_marches_while_a_rival_can_answer(rival_marches, expected):
    left = {"takauji": rival_marches, "tadayoshi": 0}

    move = choice(bands("south", "ise", 2), marched_this_go=True, marches_left=left)

    assert move["type"] == expected


def test_it_brings_troops_up_from_the_rear():
    assert choice(bands("south", "bocho", 2), control=ALL_OURS | {"kyo": None})["to"] == "sanin"


def test_it_stops_when_there_is_nothing_to_gain():
    assert choice(bands("south", "kyo", 3), control=ALL_OURS) == PASS


@pytest.mark.parametrize("count", [1, 2, 5, 12, 40, MOST_UNITS])
@pytest.mark.parametrize("level", KANNO.bots)
def test_it_plays_legally_to_the_end_from_scattered_units(level, count):
    random = Random(count)
    units = [
        {"id": str(n), "side": random.choice(SIDES), "area": random.choice(AREAS)}
        | random.choice([{"kind": "band"}, {"kind": "general", "skill": random.randint(1, 3)}])
        for n in range(count)
    ]

    uow = sit_down("kanno", {}, position={"turn": 4, "units": units})

    tables = play_out(uow, partial(bot_move, level=level))

    assert tables[-1].status == "finished"


def test_a_seed_decides_a_whole_game():
    first, again, other = (play(KANNO, ["easy"] * 3, seed) for seed in (1, 1, 2))

    assert first == again != other


LAST_WORD = {"turn": 6, "phase": 2, "marches_left": {"takauji": 0, "tadayoshi": 0}}


def war_with(units, **position):
    return sit_down("kanno", {}, position={"units": units, **position}).table.play.state


def test_a_forecast_follows_the_dice():
    # One band beats another when it hits (1/3) and is missed (2/3).
    assert forecast((1, 0, 1), (1, 0, 1)) == pytest.approx((2 / 9, 2 / 9, 1 / 3, 1 / 3))


@pytest.mark.parametrize(("leader", "prize"), [("takauji", "kita_mutsu"), ("tadayoshi", "echigo")])
def test_hard_takes_from_the_leader(leader, prize):
    control = dict.fromkeys(AREAS, leader) | {"dewa": "south", "minami_mutsu": "south"}
    control |= {"kita_mutsu": "takauji", "echigo": "tadayoshi"}

    assert choice(bands("south", "dewa", 1), "hard", control=control, **LAST_WORD)["to"] == prize


def test_hard_risks_a_long_shot_only_when_troops_have_no_further_use():
    units = bands("south", "dewa", 2) + bands("takauji", "kita_mutsu", 3)
    position = LAST_WORD | {"control": ALL_OURS | {"kita_mutsu": "takauji"}}

    assert choice(units, "hard", **position)["to"] == "kita_mutsu"
    assert choice(units, "hard", **position | {"turn": 1}).get("to") != "kita_mutsu"


def test_the_expert_finds_the_best_march_and_a_review_says_what_differs():
    war = war_with(bands("south", "ise", 1), control={"ise": "south"}, **LAST_WORD)
    to_kyo, to_nobi = (March(("south-ise-0",), to) for to in ("kyo", "nobi"))

    said = [KANNO.coach.contrast(war, played, to_kyo) for played in (to_nobi, Pass())]

    assert KANNO.expert(war, Random(0), lambda: True) == to_kyo
    assert localize(said, "en") == "It would hold 4 points, not 2., It would hold 4 points, not 1."
