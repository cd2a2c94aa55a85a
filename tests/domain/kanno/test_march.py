"""The march phase: the published rules, and the house rules that clients rely on."""

import pytest

from domain.games.kanno import events as e
from projections.conformance.playing import legal_moves, send, sit_down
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
from tests.domain.tables import refusal

ROADS = {SOUTH: ("saikai", "tsukushi"), TAKAUJI: ("kyo", "ise"), TADAYOSHI: ("kita_mutsu", "dewa")}
WORKED_EXAMPLE = [(1, 2, 1), (2, 2, 1), (1, 1, 1), (1, None, 1), (None, None, 1)]


def march_a_band(uow, side):
    assert shown(uow)["to_move"] == side
    origin, to = ROADS[side]
    return march(uow, to, standing_in(uow, origin)[0])


def test_the_worked_example_plays_out_and_combat_follows_its_last_march():
    uow = war(apart() + bands(SOUTH, "sobu") + bands(TAKAUJI, "sobu"))
    uow.chance, events = Dice([1], [1]), []

    for marches in WORKED_EXAMPLE:
        for side, count in zip(SIDES, marches, strict=True):
            left = shown(uow)["marches_left"][side]
            if count is None:
                assert left == 0
                continue
            for _ in range(count):
                events += march_a_band(uow, side)
            if count < left:
                events += send(uow, PASS)

    assert len(only(e.StackMarched, events)) == 15
    assert only(e.BattleFought, events) == [events[-3]]
    assert (type(events[-4]), events[-4].side) == (e.StackMarched, TADAYOSHI)
    assert events[-2:] == [e.PhaseBegan(2, 5), e.GoBegan(SOUTH)]


def test_a_pass_after_a_march_keeps_the_marches_that_are_left():
    uow = war(apart())
    march_a_band(uow, SOUTH)
    assert send(uow, PASS) == [e.SidePassed(SOUTH, out=False), e.GoBegan(TAKAUJI)]
    assert shown(uow)["marches_left"][SOUTH] == 4


def test_a_pass_without_a_march_on_that_go_ends_the_sides_phase():
    uow = war(apart())
    for side in SIDES:
        march_a_band(uow, side)
        send(uow, PASS)

    assert send(uow, PASS)[0] == e.SidePassed(SOUTH, out=True)

    assert shown(uow)["marches_left"] == {SOUTH: 0, TAKAUJI: 4, TADAYOSHI: 4}
    for side in (TAKAUJI, TADAYOSHI, TAKAUJI):
        march_a_band(uow, side)
        send(uow, PASS)


def test_a_spent_side_is_skipped():
    uow = war(apart(), marches_left={TAKAUJI: 0}, marched_this_go=True)
    assert send(uow, PASS)[-1] == e.GoBegan(TADAYOSHI)


def test_the_last_side_in_the_phase_follows_itself():
    uow = war(apart(), marches_left={TAKAUJI: 0, TADAYOSHI: 0}, marched_this_go=True)
    assert send(uow, PASS)[-1] == e.GoBegan(SOUTH)
    assert send(uow, PASS)[:2] == [e.SidePassed(SOUTH, out=True), e.PhaseBegan(2, 5)]


def test_the_fifth_march_ends_the_go():
    uow = war(apart())
    goes = [only(e.GoBegan, march_a_band(uow, SOUTH)) for _ in range(5)]
    assert goes == [[], [], [], [], [e.GoBegan(TAKAUJI)]]


def test_a_side_that_runs_out_of_stacks_is_put_out():
    uow = war(apart(1))
    assert march_a_band(uow, SOUTH)[1:] == [e.SideHalted(SOUTH), e.GoBegan(TAKAUJI)]
    assert shown(uow)["marches_left"][SOUTH] == 0


def test_a_side_stranded_on_an_island_is_put_out_without_being_asked():
    units = bands(SOUTH, "kyo") + bands(TAKAUJI, "shikoku") + bands(TADAYOSHI, "dewa")
    assert send(war(units), PASS)[1:] == [e.SideHalted(TAKAUJI), e.GoBegan(TADAYOSHI)]


def test_an_entering_enemy_pins_every_unit_in_the_area():
    uow = war(bands(SOUTH, "ise") + bands(TAKAUJI, "kyo", 3) + bands(TAKAUJI, "dewa"))

    march(uow, "kyo", "south-ise-1")

    assert refusal(march, uow, "nobi", "takauji-kyo-1").code == "pinned"
    assert [u["id"] for u in shown(uow)["units"] if not u["pinned"]] == ["takauji-dewa-1"]
    assert "takauji-kyo-1" not in str(legal_moves(uow.table))


def test_a_unit_marches_again_in_the_second_phase():
    uow = war(bands(SOUTH, "ise"))
    march(uow, "kyo", "south-ise-1")
    assert shown(uow)["phase"] == 2
    assert march(uow, "sanin", "south-ise-1")[0].to == "sanin"


def test_combat_follows_each_phase_and_control_only_the_second():
    uow = war(apart() + bands(SOUTH, "sobu") + bands(TAKAUJI, "sobu"))
    uow.chance = Dice([1], [1], [1], [1], [1, 2, 3])

    first, second = ([event for _ in SIDES for event in send(uow, PASS)] for _ in range(2))

    assert [len(only(e.BattleFought, phase)) for phase in (first, second)] == [1, 1]
    assert [len(only(e.ControlChanged, phase)) for phase in (first, second)] == [0, 3]
    kinds = [type(event) for event in second]
    assert kinds.index(e.BattleFought) < kinds.index(e.ControlChanged)


@pytest.mark.parametrize("seed", range(4))
def test_the_reports_opening_marches_are_legal_from_the_standard_set_up(seed):
    uow = sit_down("kanno", {}, seed=seed)
    opening = [
        (SOUTH, ("akamatsu",), "setsuban", "nanki"),
        (TAKAUJI, ("yoshiakira", "moroyasu"), "kyo", "setsuban"),
        (TADAYOSHI, ("shiba",), "kita_mutsu", "minami_mutsu"),
        (SOUTH, ("nitta",), "ryomo", "minami_mutsu"),
        (TAKAUJI, ("isshiki",), "tsukushi", "bocho"),
    ]
    assert shown(uow)["order"] == SIDES

    for side, generals, origin, to in opening:
        assert march(uow, to, *generals)[0] == e.StackMarched(side, generals, (), origin, to)
        send(uow, PASS)


def test_a_general_takes_bands_across_water():
    uow = war(apart() + general("kikuchi", SOUTH, "saikai"))
    march(uow, "shikoku", "south-saikai-1", "kikuchi")
    assert standing_in(uow, "shikoku") == ["south-saikai-1", "kikuchi"]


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
    uow = war(apart() + others)
    march_a_band(uow, SOUTH)
    before = uow.table

    assert refusal(send, uow, command).code == code
    assert uow.table == before


@pytest.mark.parametrize("command", [PASS, march_of("ise", "takauji-kyo-1")])
def test_a_side_acts_only_on_its_go(command):
    assert refusal(send, war(apart()), command, seat=1).code == "not_your_turn"
