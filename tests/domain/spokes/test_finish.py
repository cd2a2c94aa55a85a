"""Places, resigning, and the race being called."""

from projections.conformance.playing import bot_move, play_out, resign
from tests.domain.spokes.racing import dealt, given, outcome, place, seen, when
from tests.domain.tables import refusal

WINNING = {"space": "a10", "crossings": 3}


def test_the_rest_are_placed_by_spokes_to_go_and_ties_share_a_place():
    race = given(WINNING, "a2", "b3", {"space": "a3", "crossings": 2}, "b1")
    when(race, "a10 a1")
    assert outcome(race) == ("finished", (1, 3, 3, 2, 5), (0,))


def test_a_team_wins_together_and_the_others_are_placed_by_their_better_bike():
    race = given("a2", "a4", "a3", WINNING, "a5", "a8", mode="teams", turn=3)
    when(race, "a10 a1")
    assert outcome(race) == ("finished", (1, 5, 3, 1, 5, 3), (0, 3))


def test_two_bikes_are_placed_by_the_better_one():
    seconds = [WINNING | {"seat": 0}, {"space": "a5", "seat": 1}, {"space": "a8", "seat": 2}]
    race = given("a2", "a4", "a3", *seconds, mode="two_bikes")
    when(race, "a10 a1", bike=3)
    assert outcome(race) == ("finished", (1, 3, 2), (0,))


def test_a_rider_who_resigns_leaves_the_track_and_is_skipped():
    race = given("a1", "a2", "c6")
    resign(race, 1)
    assert seen(race)["bikes"][1]["space"] is None
    assert race.table.waiting_for == [0]

    assert "bike_fell_back" not in when(race, "a1 a2")
    assert race.table.waiting_for == [2]


def test_resigning_on_ones_turn_passes_it_on_and_is_done_once():
    race = given("a1", "a2", "a3")
    resign(race, 0)
    assert race.table.waiting_for == [1]
    assert refusal(resign, race, 0).code == "not_your_turn"


def test_the_last_left_wins_and_the_earliest_to_resign_is_lowest():
    race = given("a1", "a9", "a2", "a3")
    for seat in (1, 3, 2):
        resign(race, seat)
    assert outcome(race) == ("last_left", (1, 4, 2, 3), (0,))


def test_placing_goes_on_without_those_who_resign():
    race = dealt(5)
    place(race, "a10")
    resign(race, 4)
    resign(race, 3)

    assert [place(race, "a10"), place(race)] == [2, 1]
    resign(race, 0)

    assert race.table.waiting_for == [1]
    assert outcome(race) is None


def test_a_race_can_be_won_before_a_bike_is_placed():
    race = dealt(2)
    resign(race, 0)
    assert outcome(race) == ("last_left", (2, 1), (1,))


def test_both_bikes_leave_with_their_rider():
    race = dealt(3, "two_bikes")
    assert [place(race), place(race)] == [2, 1]
    resign(race, 2)
    assert [place(race) for _ in range(3)] == [0, 4, 3]
    assert [bool(bike["space"]) for bike in seen(race)["bikes"]] == [True, True, False] * 2


def test_a_team_races_on_with_one_rider_and_the_other_stays_last():
    race = given(WINNING, "a2", "a3", "a4", mode="teams")
    resign(race, 2)
    when(race, "a10 a1")
    assert outcome(race) == ("finished", (1, 2, 4, 2), (0,))


def test_the_last_team_left_wins():
    race = given("a1", "a2", "a3", "a4", mode="teams")
    resign(race, 0)
    resign(race, 2)
    assert outcome(race) == ("last_left", (4, 1, 3, 1), (1, 3))


def test_resigning_solo_wins_nothing():
    race = dealt(1, "solo")
    resign(race, 0)
    assert outcome(race) == ("resigned", (1,), ())


def test_a_race_is_called_after_100_turns_per_bike():
    wheel = ["white", "yellow", "green", "navy", "red", "white"]
    race = given({"space": "a1", "wheel": wheel}, {"space": "a5", "wheel": wheel})

    for turn in range(100):
        for seat, there_and_back in enumerate([["a1", "a2"], ["a5", "a6"]]):
            assert outcome(race) is None
            now = seen(race)
            bike, laid = now["bikes"][seat], now["spokes"]["-".join(there_and_back)]
            slot = next(slot for slot in bike["reach"] if bike["wheel"][slot] != laid)
            when(race, " ".join(there_and_back[:: -1 if turn % 2 else 1]), slot)

    assert outcome(race) == ("called", (2, 1), (1,))


def test_greedy_riders_finish_the_endurance_track():
    race = dealt(4, track="endurance")
    play_out(race, bot_move)
    assert race.table.result.reason == "finished"
