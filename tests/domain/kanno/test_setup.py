"""The map, the standard armies, and given positions."""

import pytest

from domain.games.kanno.realm import standard_realm
from projections.conformance.playing import sit_down
from tests.domain.kanno.campaign import (
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    apart,
    bands,
    general,
    march,
    shown,
    war,
)
from tests.domain.tables import refusal

AREAS = standard_realm()["areas"]
# Area | name | by land | by water
MAP = """\
kita_mutsu | 北陸奥 | dewa minami_mutsu |
dewa | 出羽 | echigo kita_mutsu minami_mutsu |
minami_mutsu | 南陸奥 | dewa echigo joso kita_mutsu ryomo |
joso | 常総 | minami_mutsu ryomo sobu |
ryomo | 両毛 | echigo joso koshin minami_mutsu sobu |
sobu | 相武 | joso koshin ryomo tokai |
echigo | 越後 | dewa kaetsu koshin minami_mutsu ryomo |
koshin | 甲信 | echigo nobi ryomo sobu tokai |
tokai | 東海 | koshin nobi sobu | ise
nobi | 濃尾 | ise kaetsu koshin kyo tokai |
kaetsu | 加越 | echigo kyo nobi |
ise | 伊勢 | kyo nanki nobi | tokai
kyo | 京 | ise kaetsu nanki nobi sanin setsuban |
nanki | 南畿 | ise kyo setsuban | shikoku
setsuban | 摂播 | geibi kyo nanki sanin | shikoku
sanin | 山陰 | bocho geibi kyo setsuban |
geibi | 芸備 | bocho sanin setsuban | shikoku
bocho | 防長 | geibi sanin | tsukushi
shikoku | 四国 |  | geibi nanki saikai setsuban
tsukushi | 筑紫 | saikai | bocho
saikai | 西海 | tsukushi | shikoku
"""


def test_the_map_is_the_one_in_the_rules():
    rows = ([cell.split() for cell in line.split("|")] for line in MAP.splitlines())
    expected = {area: (name, land, water) for [area], [name], land, water in rows}
    assert {k: (a["name"]["ja"], a["land"], a["water"]) for k, a in AREAS.items()} == expected


@pytest.mark.parametrize("way", ["land", "water"])
def test_every_link_runs_both_ways(way):
    links = {(origin, to) for origin, area in AREAS.items() for to in area[way]}
    assert links == {(to, origin) for origin, to in links}


def test_three_areas_are_worth_more_than_one_point():
    dear = {name: area["value"] for name, area in AREAS.items() if area["value"] != 1}
    assert dear == {"sobu": 2, "nanki": 2, "kyo": 3}


def test_the_war_starts_with_nobody_pinned_and_each_brother_leading_his_party():
    units = shown(sit_down("kanno", {}))["units"]
    assert not any(unit["pinned"] for unit in units)
    assert {unit["id"] for unit in units if unit["id"] == unit["side"]} == {TAKAUJI, TADAYOSHI}


def test_a_position_read_from_a_game_starts_the_same_game():
    original = war(
        apart(), turn=3, phase=2, order=[TAKAUJI, TADAYOSHI, SOUTH], control={"ise": SOUTH}
    )
    march(original, "ise", "takauji-kyo-1")
    assert shown(war(**shown(original))) == shown(original) | {"last_marches": []}


def test_a_position_in_which_nobody_can_march_runs_to_its_end():
    assert war(bands(TAKAUJI, "shikoku")).table.result.winners == (1,)


@pytest.mark.parametrize(
    ("field", "position"),
    [
        ("units.0.area", {"units": bands(SOUTH, "atlantis")}),
        ("units.0.side", {"units": bands("north", "kyo")}),
        ("units.1.id", {"units": bands(SOUTH, "kyo") * 2}),
        ("units.0.skill", {"units": general("nitta", SOUTH, "kyo", 0)}),
        ("units.0.skill", {"units": general("nitta", SOUTH, "kyo", 4)}),
        ("units.0.skill", {"units": general("nitta", SOUTH, "kyo", None)}),
        ("units", {"units": bands(SOUTH, "kyo", 301)}),
        ("control", {"control": {"atlantis": SOUTH}}),
        ("control.kyo", {"control": {"kyo": "north"}}),
        ("order", {"order": [SOUTH, SOUTH, TAKAUJI]}),
        ("to_move", {"to_move": "north"}),
        ("marches_left.south", {"marches_left": {SOUTH: 6}}),
        ("turn", {"turn": 7}),
        ("phase", {"phase": 3}),
    ],
)
def test_an_impossible_position_is_refused_naming_the_field(field, position):
    refused = refusal(war, **{"units": apart()} | position)
    assert refused.code == "invalid_request"
    assert f"position.{field}" in str(vars(refused))
