from concurrent.futures import ThreadPoolExecutor

import pytest

from service.features.clocks.commands import Timekeeper
from service.features.clocks.queries import ClockQueries
from service.features.games.commands import GameCommands
from service.storage.signals import Signals
from tests.support.client import ok, play, play_to_the_end, refusal, to_move
from tests.support.games import FOR_THREE_IN_TURN

HOUR, DAY = 3600, 86_400
CLOCK = {"initial": 3 * DAY, "increment": 12 * HOUR, "cap": 4 * DAY}


@pytest.fixture
def three(aiko, ben, sign_up):
    return aiko, ben, sign_up("Chie")


@pytest.fixture(params=FOR_THREE_IN_TURN)
def timed(request, three):
    return lambda **more: three[0].open_game(*three[1:], game=request.param, clock=CLOCK | more)


def kinds(player, game):
    return [event["type"] for event in player.read(game, "/events")["events"]]


def finish_turn(game, player):
    seat = game["waiting_for"]
    while game["waiting_for"] == seat:
        game = ok(player.submit(game, player.legal_move(game, -1)))
    return game


def test_a_bank_runs_while_waited_for_and_gains_up_to_the_cap(timed, three, clock):
    game = timed(increment=2 * DAY)
    [first] = game["waiting_for"]
    clock.advance(days=2)
    game = finish_turn(game, to_move(game, *three))
    [second] = game["waiting_for"]
    game = finish_turn(game, to_move(game, *three))

    assert (game["clock"]["left"][first], game["clock"]["left"][second]) == (3 * DAY, 4 * DAY)
    assert [each for each in game["clock"]["deadlines"] if each] == ["2030-01-06T12:00:00.000Z"]


def test_a_bot_stands_in_until_the_absentee_takes_the_seat_back(timed, three, clock, work):
    game = timed()
    [seat], absentee = game["waiting_for"], to_move(game, *three)
    clock.advance(days=3, milliseconds=-1)
    work()
    assert absentee.read(game)["version"] == game["version"]

    clock.advance(seconds=1)
    work()
    game = absentee.read(game)
    assert game["seats"][seat]["bot"] == "easy"
    assert game["waiting_for"] != [seat]

    back = {"expected_version": game["version"], "command": {"type": "reclaim"}}
    game = ok(absentee.submit(game, back))
    assert (game["seats"][seat]["bot"], game["clock"]["left"][seat]) == (None, 12 * HOUR)
    missed = absentee.read(game, "/history", since="my_turn")["turns"]
    assert f"{absentee.name} is back." in [line["text"] for line in missed]


def test_the_others_finish_their_race_without_the_one_who_vanished(aiko, ben, clock, work):
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    clock.advance(days=3)
    game = play_to_the_end(game, aiko, work=work)
    assert game["result"]["reason"] == "finished"
    assert kinds(aiko, game).count("seat_timed_out") == 1


def test_a_game_can_say_that_the_seat_forfeits(timed, three, clock, work):
    game = timed(on_timeout="forfeit")
    [seat] = game["waiting_for"]
    clock.advance(days=3)
    work()
    game = three[0].read(game)
    assert (game["status"], game["seats"][seat]["retired"]) == ("active", True)


def test_of_a_move_and_its_timeout_exactly_one_counts(aiko, ben, clock, start):
    worker = start()
    for _ in range(10):
        game = aiko.open_game(ben, game="spokes", clock=CLOCK)
        move = ben.legal_move(game)
        clock.advance(days=3)
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(ben.submit, game, move)
            pool.submit(worker[GameCommands].watch_clock, game["id"]).result()
        counted = [kind for kind in kinds(aiko, game) if kind in ("bike_placed", "seat_timed_out")]
        assert counted == [
            "bike_placed" if answer.result().status_code == 200 else "seat_timed_out"
        ]


@pytest.mark.parametrize(("allowed", "timed_out"), [(True, False), (False, True)])
def test_a_holiday_stops_my_clock_where_the_game_allows(
    timed, three, clock, work, allowed, timed_out
):
    game = timed(holidays=allowed)
    [seat], traveller = game["waiting_for"], to_move(game, *three)
    clock.advance(days=1)
    ok(traveller.post("/me/holidays", {"days": 10}))
    seen = next(each for each in three if each != traveller).read(game)
    assert seen["version"] == game["version"]
    assert seen["clock"]["away_until"][seat] == ("2030-01-12T12:00:00.000Z" if allowed else None)

    clock.advance(days=11)
    work()
    assert ("seat_timed_out" in kinds(traveller, game)) == timed_out


def test_a_holiday_cut_short_gives_days_back_and_restarts_the_clock(aiko, ben, clock, work):
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    [holiday] = ok(ben.post("/me/holidays", {"days": 20}))["holidays"]
    clock.advance(days=4)
    work()
    assert ok(ben.delete(f"/me/holidays/{holiday['id']}"))["days_left"] == 26
    assert ben.read(game)["clock"]["deadlines"][1] == "2030-01-08T12:00:00.000Z"
    clock.advance(days=3)
    work()
    assert "seat_timed_out" in kinds(ben, game)


def test_holidays_are_rationed_by_year_and_never_reach_back(aiko):
    booked = ok(aiko.post("/me/holidays", {"days": 25, "start": "2029-06-01T00:00:00Z"}))
    assert booked["holidays"][0]["start"] == "2030-01-01T12:00:00.000Z"
    assert refusal(aiko.post("/me/holidays", {"days": 1})) == (422, "holiday_overlaps")
    summer = {"days": 6, "start": "2030-08-01T00:00:00+09:00"}
    assert refusal(aiko.post("/me/holidays", summer)) == (422, "holiday_used_up")
    ok(aiko.post("/me/holidays", {"days": 20, "start": "2030-12-27T00:00:00Z"}))


def test_time_that_the_server_was_down_is_given_back(timed, three, velodrome, clock, work):
    game = timed()
    velodrome[Timekeeper].beat()
    clock.advance(days=5)
    work()  # the workers are back before the web server
    velodrome[Timekeeper].beat()
    clock.advance(seconds=1)
    work()

    after = three[0].read(game)
    assert after["version"] == game["version"]
    assert after["clock"]["deadlines"][game["waiting_for"][0]] == "2030-01-09T12:00:00.000Z"


def test_a_server_that_is_shutting_down_no_longer_counts_as_up(velodrome, clock):
    timekeeping, began = velodrome[Timekeeper], clock()
    timekeeping.beat()
    velodrome[Signals].close()
    clock.advance(seconds=1)
    timekeeping.keep_beating()
    assert velodrome[ClockQueries].last_seen_up() == began


def test_a_move_by_the_absentee_takes_the_seat_back(aiko, ben, clock, work):
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    clock.advance(days=3)
    work("clocks")
    assert play(game, aiko, ben)["seats"][1]["bot"] is None


@pytest.mark.parametrize("field", CLOCK)
def test_a_clock_needs_a_second_at_least(aiko, field):
    answer = aiko.post("/games", {"game": "spokes", "clock": CLOCK | {field: 0}})
    assert (answer.status_code, answer.json["field"]) == (400, f"clock.{field}")


def test_holidays_that_are_called_off_count_towards_the_bookings_of_a_year(
    aiko, clock, monkeypatch
):
    monkeypatch.setattr("domain.pauses.BOOKINGS_A_YEAR", 3)
    for _ in range(3):
        [holiday] = ok(aiko.post("/me/holidays", {"days": 1}))["holidays"]
        ok(aiko.delete(f"/me/holidays/{holiday['id']}"))
    assert refusal(aiko.post("/me/holidays", {"days": 1})) == (422, "too_many_requests")
    clock.advance(days=365)
    assert ok(aiko.post("/me/holidays", {"days": 1}))["days_left"] == 29


@pytest.mark.parametrize(
    "when",
    [{"start": "9999-12-31T00:00:00Z"}, {"first_day": "9999-12-31"}, {"first_day": "0001-01-01"}],
)
def test_a_holiday_at_the_end_of_time_is_refused(aiko, when):
    assert aiko.post("/me/holidays", when | {"days": 30}).status_code in (400, 422)
