"""The tracks, the deal, placing the bikes, and starting from a given position."""

from collections import Counter

import pytest

from domain.games.spokes.track import layouts, track_of
from domain.games.spokes.wheel import COLOURS
from domain.table.seating import agree_terms
from tests.domain.spokes.racing import dealt, given, place, position, seen, when
from tests.domain.tables import refusal


@pytest.mark.parametrize(
    ("name", "spaces", "spokes", "shortest"),
    [("classic", 76, 190, 31), ("endurance", 66, 154, 49), ("wide", 48, 116, 40)],
)
def test_a_track_has_its_size_and_its_shortest_race(name, spaces, spokes, shortest):
    track = track_of(layouts()[name])
    assert (len(track.links), len(track.spokes)) == (spaces, spokes)
    assert min(track.distance(space, 4) for space in track.start_spaces) == shortest


@pytest.mark.parametrize(("track", "each"), [("classic", 32), ("endurance", 26)])
def test_the_deal_leaves_over_two_spokes_of_different_colours(track, each):
    for seed in range(20):
        counts = Counter(seen(dealt(2, track=track, seed=seed))["spokes"].values())
        assert sorted(counts.values()) == [each - 1] * 2 + [each] * 4


def test_a_new_bike_has_one_spoke_of_each_colour_and_nothing_else():
    new = {"space": None, "crossings": 0, "marker": None, "burst": False, "bike_marker": False}
    for bike in seen(dealt(6))["bikes"]:
        assert sorted(bike["wheel"]) == sorted(COLOURS)
        assert new.items() <= bike.items()


def test_the_board_and_the_wheels_are_left_to_chance():
    one, other = seen(dealt(2, seed=1)), seen(dealt(2, seed=2))
    assert one["spokes"] != other["spokes"]
    assert len({tuple(bike["wheel"]) for bike in one["bikes"] + other["bikes"]}) == 4


def test_only_solo_has_a_supply():
    assert sorted(seen(dealt(1, "solo"))["supply"]) == sorted(COLOURS)
    assert seen(dealt(2))["supply"] == []


@pytest.mark.parametrize(
    ("mode", "allowed"),
    [("standard", {2, 3, 4, 5, 6}), ("teams", {4, 6}), ("two_bikes", {2, 3}), ("solo", {1})],
)
def test_a_mode_takes_only_its_own_numbers_of_seats(mode, allowed):
    for seats in allowed:
        assert dealt(seats, mode).table.status == "active"
    for seats in set(range(8)) - allowed:
        assert refusal(dealt, seats, mode).facts == {"field": "seats"}


def test_solo_is_refused_on_a_track_too_long_for_twelve_spokes():
    assert refusal(dealt, 1, "solo", "endurance").facts == {"field": "options.track"}


@pytest.mark.parametrize(
    ("mode", "seats", "bikes"),
    [
        ("standard", 3, [2, 1, 0]),
        ("teams", 4, [3, 2, 1, 0]),
        ("two_bikes", 2, [1, 0, 3, 2]),
        ("two_bikes", 3, [2, 1, 0, 5, 4, 3]),
        ("solo", 1, [0]),
    ],
)
def test_bikes_are_placed_last_seat_first_and_then_seat_0_starts(mode, seats, bikes):
    race = dealt(seats, mode)
    for bike in bikes:
        assert race.table.waiting_for == [bike % seats]
        assert place(race) == bike
    assert race.table.waiting_for == [0]


def test_a_bike_is_placed_on_a_free_start_space_before_anyone_rides():
    race = dealt(2)
    place(race, "a10")

    assert refusal(place, race, "a10").code == "space_taken"
    assert refusal(place, race, "a1").code == "not_a_start_space"
    assert refusal(place, race, "nowhere").code == "not_a_start_space"
    assert refusal(when, race, "a9 a10").code == "not_placed"


def test_a_given_position_skips_placing_and_names_who_starts():
    race = given("a1", "a5", turn=1)
    assert race.table.waiting_for == [1]
    assert refusal(place, race, "a10").code == "already_placed"


def second(**changes):
    return position("a1", {"space": "a5"} | changes)


MARKED = {"seat": 0, "bike_marker": True}
BOTH_MARKED = position({"space": "a1"} | MARKED, "a2", {"space": "a3"} | MARKED, "a4")
BOTH_MARKED["bikes"][3]["seat"] = 1


@pytest.mark.parametrize(
    ("mode", "start", "field"),
    [
        ("standard", position("a1", "a5", spokes={"red": ["a1-z9"]}), "spokes"),
        ("standard", position("a1", "a5") | {"spokes": {"a1-a2": "red"}}, "spokes"),
        ("standard", position("a1", "a5", spokes={"pink": ["a1-a2"]}), "spokes.a1-a2.value"),
        ("standard", position("a1", "a5", turn=2), "turn"),
        ("standard", position("a1", "a5", turn=None), "turn"),
        ("standard", position("a1", "a5", supply=["red"]), "supply"),
        ("standard", position("a1"), "bikes"),
        ("standard", second(seat=0), "bikes"),
        ("standard", second(space="z9"), "bikes.1.space"),
        ("standard", second(space="a1"), "bikes.1.space"),
        ("standard", second(space=None), "bikes.1.space"),
        ("standard", second(crossings=4), "bikes.1.crossings"),
        ("standard", second(marker=6), "bikes.1.marker"),
        ("standard", second(wheel=["red"] * 5), "bikes.1.wheel"),
        ("standard", second(wheel=["red"] * 5 + [None]), "bikes.1.wheel"),
        ("standard", second(bike_marker=True), "bikes.1.bike_marker"),
        ("two_bikes", position("a1", "a5"), "bikes"),
        ("two_bikes", BOTH_MARKED, "bikes.2.bike_marker"),
        ("solo", position({"space": "a1", "wheel": [None] * 6}), "bikes.0.wheel"),
        ("solo", position("a1", supply=["red", "red"]), "supply"),
    ],
)
def test_a_position_that_cannot_be_is_refused_by_its_field(mode, start, field):
    no = refusal(agree_terms, "spokes", {"mode": mode}, None, position=start)
    assert (no.code, no.facts) == ("invalid_request", {"field": f"position.{field}"})
