"""The easy bot's sense."""

from random import Random

import pytest

from domain.kanno.commands import MOST_UNITS
from domain.kanno.game import KANNO
from domain.kanno.realm import standard_realm
from domain.kanno.sides import SIDES
from tests.bench.selfplay import play
from tests.domain.tables import bot_move, play_out, sit_down

AREAS = list(standard_realm()["areas"])
ALL_OURS = dict.fromkeys(AREAS, "south")
PASS = {"type": "pass"}


def bands(side, area, count):
    return [
        {"id": f"{side}-{area}-{n}", "side": side, "kind": "band", "area": area}
        for n in range(count)
    ]


def choice(units, **position):
    sitting = sit_down("kanno", {}, position={"units": units, **position})
    return bot_move(sitting.table, Random(0))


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
def test_it_plays_legally_to_the_end_from_scattered_units(count):
    random = Random(count)
    units = [
        {"id": str(n), "side": random.choice(SIDES), "area": random.choice(AREAS)}
        | random.choice([{"kind": "band"}, {"kind": "general", "skill": random.randint(1, 3)}])
        for n in range(count)
    ]

    tables = play_out(sit_down("kanno", {}, position={"turn": 4, "units": units}), bot_move)

    assert tables[-1].status == "finished"


def test_a_seed_decides_a_whole_game():
    first, again, other = (play(KANNO, ["easy"] * 3, seed) for seed in (1, 1, 2))

    assert first == again != other
