"""The march phase: the published rules, and the house rules that clients rely on."""

import pytest

from domain.kanno import events as e
from tests.domain.kanno.campaign import (
    PASS,
    SIDES,
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    Dice,
    apart,
    bands,
    general,
    march,
    march_of,
    only,
    shown,
    standing_in,
    war,
)
from tests.domain.tables import legal_moves, refusal, send, sit_down

ROADS = {SOUTH: ("saikai", "tsukushi"), TAKAUJI: ("kyo", "ise"), TADAYOSHI: ("kita_mutsu", "dewa")}
WORKED_EXAMPLE = [(1, 2, 1), (2, 2, 1), (1, 1, 1), (1, None, 1), (None, None, 1)]


def march_a_band(sitting, side):
    assert shown(sitting)["to_move"] == side
    origin, to = ROADS[side]
    return march(sitting, to, standing_in(sitting, origin)[0])


def test_the_worked_example_plays_out_and_combat_follows_its_last_march():
    sitting = war(apart() + bands(SOUTH, "sobu") + bands(TAKAUJI, "sobu"))
    sitting.chance, events = Dice([1], [1]), []

    for marches in WORKED_EXAMPLE:
        for side, count in zip(SIDES, marches, strict=True):
            left = shown(sitting)["marches_left"][side]
            if count is None:
                assert left == 0
                continue
            for _ in range(count):
                events += march_a_band(sitting, side)
            if count < left:
                events += send(sitting, PASS)

    assert len(only(e.StackMarched, events)) == 15
    assert only(e.BattleFought, events) == [events[-3]]
    assert (type(events[-4]), events[-4].side) == (e.StackMarched, TADAYOSHI)
    assert events[-2:] == [e.PhaseBegan(2, 5), e.GoBegan(SOUTH)]


def test_a_pass_after_a_march_keeps_the_marches_that_are_left():
    sitting = war(apart())
    march_a_band(sitting, SOUTH)
    assert send(sitting, PASS) == [e.SidePassed(SOUTH, out=False), e.GoBegan(TAKAUJI)]
    assert shown(sitting)["marches_left"][SOUTH] == 4


def test_a_pass_without_a_march_on_that_go_ends_the_sides_phase():
    sitting = war(apart())
    for side in SIDES:
        march_a_band(sitting, side)
        send(sitting, PASS)

    assert send(sitting, PASS)[0] == e.SidePassed(SOUTH, out=True)

    assert shown(sitting)["marches_left"] == {SOUTH: 0, TAKAUJI: 4, TADAYOSHI: 4}
    for side in (TAKAUJI, TADAYOSHI, TAKAUJI):
        march_a_band(sitting, side)
        send(sitting, PASS)


def test_a_spent_side_is_skipped():
    sitting = war(apart(), marches_left={TAKAUJI: 0}, marched_this_go=True)
    assert send(sitting, PASS)[-1] == e.GoBegan(TADAYOSHI)


def test_the_last_side_in_the_phase_follows_itself():
    sitting = war(apart(), marches_left={TAKAUJI: 0, TADAYOSHI: 0}, marched_this_go=True)
    assert send(sitting, PASS)[-1] == e.GoBegan(SOUTH)
    assert send(sitting, PASS)[:2] == [e.SidePassed(SOUTH, out=True), e.PhaseBegan(2, 5)]


def test_the_fifth_march_ends_the_go():
    sitting = war(apart())
    goes = [only(e.GoBegan, march_a_band(sitting, SOUTH)) for _ in range(5)]
    assert goes == [[], [], [], [], [e.GoBegan(TAKAUJI)]]


def test_a_side_that_runs_out_of_stacks_is_put_out():
    sitting = war(apart(1))
    assert march_a_band(sitting, SOUTH)[1:] == [e.SideHalted(SOUTH), e.GoBegan(TAKAUJI)]
    assert shown(sitting)["marches_left"][SOUTH] == 0


def test_a_side_stranded_on_an_island_is_put_out_without_being_asked():
    units = bands(SOUTH, "kyo") + bands(TAKAUJI, "shikoku") + bands(TADAYOSHI, "dewa")
    assert send(war(units), PASS)[1:] == [e.SideHalted(TAKAUJI), e.GoBegan(TADAYOSHI)]


def test_an_entering_enemy_pins_every_unit_in_the_area():
    sitting = war(bands(SOUTH, "ise") + bands(TAKAUJI, "kyo", 3) + bands(TAKAUJI, "dewa"))

    march(sitting, "kyo", "south-ise-1")

    assert refusal(march, sitting, "nobi", "takauji-kyo-1").code == "pinned"
    assert [u["id"] for u in shown(sitting)["units"] if not u["pinned"]] == ["takauji-dewa-1"]
    assert "takauji-kyo-1" not in str(legal_moves(sitting.table))


def test_a_unit_marches_again_in_the_second_phase():
    sitting = war(bands(SOUTH, "ise"))
    march(sitting, "kyo", "south-ise-1")
    assert shown(sitting)["phase"] == 2
    assert march(sitting, "sanin", "south-ise-1")[0].to == "sanin"


def test_combat_follows_each_phase_and_control_only_the_second():
    sitting = war(apart() + bands(SOUTH, "sobu") + bands(TAKAUJI, "sobu"))
    sitting.chance = Dice([1], [1], [1], [1], [1, 2, 3])

    first, second = ([event for _ in SIDES for event in send(sitting, PASS)] for _ in range(2))

    assert [len(only(e.BattleFought, phase)) for phase in (first, second)] == [1, 1]
    assert [len(only(e.ControlChanged, phase)) for phase in (first, second)] == [0, 3]
    kinds = [type(event) for event in second]
    assert kinds.index(e.BattleFought) < kinds.index(e.ControlChanged)


@pytest.mark.parametrize("seed", range(4))
def test_the_reports_opening_marches_are_legal_from_the_standard_set_up(seed):
    sitting = sit_down("kanno", {}, seed=seed)
    opening = [
        (SOUTH, ("akamatsu",), "setsuban", "nanki"),
        (TAKAUJI, ("yoshiakira", "moroyasu"), "kyo", "setsuban"),
        (TADAYOSHI, ("shiba",), "kita_mutsu", "minami_mutsu"),
        (SOUTH, ("nitta",), "ryomo", "minami_mutsu"),
        (TAKAUJI, ("isshiki",), "tsukushi", "bocho"),
    ]
    assert shown(sitting)["order"] == SIDES

    for side, generals, origin, to in opening:
        assert march(sitting, to, *generals)[0] == e.StackMarched(side, generals, (), origin, to)
        send(sitting, PASS)


def test_a_general_takes_bands_across_water():
    sitting = war(apart() + general("kikuchi", SOUTH, "saikai"))
    march(sitting, "shikoku", "south-saikai-1", "kikuchi")
    assert standing_in(sitting, "shikoku") == ["south-saikai-1", "kikuchi"]


@pytest.mark.parametrize(
    ("code", "command"),
    [
        ("unknown_unit", march_of("tsukushi", "nobody")),
        ("not_your_unit", march_of("ise", "takauji-kyo-1")),
        ("not_one_stack", march_of("tsukushi", "south-saikai-2", "south-geibi-1")),
        ("not_one_stack", march_of("tsukushi", "south-saikai-2", "south-saikai-2")),
        ("already_moved", march_of("saikai", "south-saikai-1")),
        ("pinned", march_of("ise", "south-kyo-1")),
        ("not_adjacent", march_of("dewa", "kikuchi")),
        ("not_adjacent", march_of("saikai", "kikuchi")),
        ("not_adjacent", march_of("atlantis", "kikuchi")),
        ("needs_general", march_of("shikoku", "south-saikai-2")),
        ("invalid_request", march_of("tsukushi")),
    ],
)
def test_an_illegal_march_is_refused_and_changes_nothing(code, command):
    others = general("kikuchi", SOUTH, "saikai") + bands(SOUTH, "geibi") + bands(SOUTH, "kyo")
    sitting = war(apart() + others)
    march_a_band(sitting, SOUTH)
    before = sitting.table

    assert refusal(send, sitting, command).code == code
    assert sitting.table == before


@pytest.mark.parametrize("command", [PASS, march_of("ise", "takauji-kyo-1")])
def test_a_side_acts_only_on_its_go(command):
    assert refusal(send, war(apart()), command, seat=1).code == "not_your_turn"
