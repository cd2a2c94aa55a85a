"""What the worked cases leave out: the order of events and of turns, and the other modes."""

import pytest

from domain.games.spokes.wheel import COLOURS
from projections.conformance.playing import legal_moves, send
from projections.language import localize
from tests.domain.spokes.racing import given, outcome, seen, when
from tests.domain.tables import refusal

STEPS = ["marker_moved", "spoke_swapped", "bike_moved"]


def two_bikes(first="a1"):
    others = ({"space": "c6", "seat": 0}, {"space": "d21", "seat": 1})
    return given(first, "d14", *others, mode="two_bikes")


def test_a_turn_is_an_event_per_step():
    assert when(given("a1", "d14"), "a1 a2") == STEPS


def test_burst_slipstream_and_lap_follow_the_steps():
    race = given({"space": "a10", "burst": True}, "a2")
    after = ["burst_spent", "bike_fell_back", "burst_earned", "line_crossed"]
    assert when(race, "a10 a1 a2") == STEPS + after


def test_a_bike_holds_one_burst_at_most():
    race = given({"space": "a1", "burst": True}, "a2")
    assert when(race, "a1 a2") == [*STEPS, "bike_fell_back"]


def test_falling_back_to_beyond_the_line_earns_nothing_from_a_bike_before_it():
    race = given("a1", "a10")
    when(race, "a1 a10")
    assert {"space": "a1", "crossings": 1, "burst": False}.items() <= seen(race)["bikes"][0].items()


def test_a_loop_may_end_on_the_space_where_it_began():
    race = given("a1", "d14", spokes={"white": ["a2-b1", "a1-b1"]})
    assert when(race, "a1 a2 b1 a1") == STEPS


def test_whatever_follows_the_finish_is_ignored():
    race = given({"space": "a10", "crossings": 3, "burst": True}, "d14")
    finish = ["line_crossed", "bike_finished", "game_finished"]
    assert when(race, "a10 a1 a2 nowhere") == STEPS + finish
    assert seen(race)["turn"] is None


def test_turns_go_round_the_table():
    race = given("a1", "b4", "c6")
    for route, following in [("a1 a2", 1), ("b4 b5", 2), ("c6 c7", 0)]:
        when(race, route)
        assert race.table.waiting_for == [following]


@pytest.mark.parametrize(
    ("route", "turn", "code", "named"),
    [
        ("a1 a2", {"spoke": "a1-z9"}, "unknown_spoke", "a1-z9"),
        ("a1 a2", {"slot": 4}, "slot_out_of_reach", "4"),
        ("a1 a2", {"bike": 1}, "wrong_bike", "0"),
        ("a2 a3", {}, "route_broken", "a1"),
        ("", {"spoke": "a1-a2"}, "route_broken", "a1"),
        ("a1 a2 z9", {}, "route_broken", "z9"),
        ("a1 a2 a1", {}, "spoke_reused", "a1-a2"),
        ("a1 a2 a3", {}, "wrong_colour", "a2-a3"),
        ("a1", {"spoke": "a1-a2"}, "placed_spoke_not_ridden", "a1-a2"),
        ("a1 a2", {"slot": -1}, "invalid_request", "slot"),
        ("a1 a2", {"slot": 6}, "invalid_request", "slot"),
    ],
)
def test_a_refusal_names_what_is_at_fault(route, turn, code, named):
    no = refusal(when, given("a1", "d14"), route, **turn)
    assert no.code == code
    assert named in localize(no.reason, "en")


def test_a_seat_with_two_free_bikes_must_say_which():
    assert refusal(when, two_bikes(), "a1 a2").code == "wrong_bike"


def test_each_of_two_bikes_moves_once_in_a_pair_of_turns_with_its_own_wheel():
    race = two_bikes()
    when(race, "c6 c7", bike=2)
    when(race, "d14 d15", bike=1)
    assert {move["bike"] for move in legal_moves(race.table)} == {0}

    when(race, "a1 a2", slot=1)

    assert [bike["marker"] for bike in seen(race)["bikes"]] == [1, 0, 0, 5]
    assert [bike["bike_marker"] for bike in seen(race)["bikes"]] == [False, True, False, False]


def test_a_bike_slipstreams_behind_its_own_partner():
    race = two_bikes("c5")
    assert "burst_earned" in when(race, "c5 c6", bike=0)


def test_the_bike_marker_moves_on_the_winning_turn_too():
    race = two_bikes({"space": "a10", "crossings": 3})
    when(race, "a10 a1", bike=0)
    assert outcome(race) == ("finished", (1, 2), (0,))
    assert seen(race)["bikes"][0]["bike_marker"]


def test_solo_lasts_twelve_spokes_at_most():
    lap = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a1 b1 b2".split()  # noqa: SIM905
    first = ["a1-a2", "a2-a3", "a3-a4", "a4-a5", "a5-a6", "a6-a7"]
    spokes = {"white": ["a7-a8", "a8-a9", "a9-a10", "a1-a10", "a1-b1"], "green": ["b1-b2"]}
    for colour, spoke in zip([*COLOURS[1:], "white"], first, strict=True):
        spokes.setdefault(colour, []).append(spoke)
    race = given("a1", mode="solo", spokes=spokes, supply=list(COLOURS))

    for turn in range(12):
        assert outcome(race) is None
        when(race, f"{lap[turn]} {lap[turn + 1]}", slot=turn % 6)

    assert outcome(race) == ("out_of_spokes", (1,), ())


@pytest.mark.parametrize("burst", [False, True])
def test_routes_on_a_nearly_one_colour_board_are_few_and_legal(burst):
    others = {"red": ["a2-a3", "c6-c7", "d20-d21", "b9-b10"]}
    bikes = ({"space": "a1", "burst": burst, "wheel": ["sky"] * 6}, "a5")
    moves = legal_moves(given(*bikes, spokes=others).table)

    assert 0 < len(moves) < 10_000
    for move in moves[:: len(moves) // 40]:
        assert send(given(*bikes, spokes=others), move)


def test_the_furthest_route_is_listed_first():
    race = given("a1", "d14", spokes={"white": ["a1-a2", "a3-a4", "a4-a5"]})
    assert legal_moves(race.table)[0]["route"] == ["a1", "a2", "a3", "a4", "a5"]


def test_no_route_is_listed_where_nothing_can_be_swapped():
    assert legal_moves(given({"space": "a1", "wheel": ["sky"] * 6}, "a5").table) == []
