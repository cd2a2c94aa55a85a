"""One atomic append: an expected version, an idempotency key, and nothing stored twice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from service.app import create_app
from service.eventstore.streams import Streams
from service.storage import keys
from tests.support.client import ok, play, refusal, to_move


@pytest.fixture
def at_once(start):
    """Eight web processes each send a request, and all have decided before any may append."""

    def at_once(player, send):
        all_decided = Barrier(8, timeout=20)

        def held(append):
            return lambda *args: (all_decided.wait(), append(*args))[1]

        clients = []
        for _ in range(8):
            velodrome = start()
            velodrome[Streams].append = held(velodrome[Streams].append)
            clients.append(player.through(create_app(velodrome)))
        with ThreadPoolExecutor(8) as threads:
            return list(threads.map(send, clients))

    return at_once


@pytest.fixture
def game(aiko):
    return play(aiko.open_game(hot_seat=True), aiko, moves=2)


def commands_since(player, game):
    events = player.read(game, "/events", after=game["version"])["events"]
    return [event["cause"]["command"] for event in events if "cause" in event]


def test_eight_simultaneous_submits_store_one_turn(aiko, game, at_once):
    move = aiko.legal_move(game)
    answers = at_once(aiko, lambda client: client.submit(game, move))
    assert sorted(map(refusal, answers)) == [(200, None)] + [(409, "stale_version")] * 7
    assert commands_since(aiko, game) == [move["command"]]


def test_eight_submits_with_one_key_store_one_turn_and_get_one_answer(aiko, game, at_once):
    move = aiko.legal_move(game)
    answers = at_once(aiko, lambda client: client.submit(game, move, key="once"))
    assert {(each.status_code, each.data) for each in answers} == {(200, answers[0].data)}
    assert commands_since(aiko, game) == [move["command"]]


def test_eight_creations_with_one_key_open_one_game(aiko, velodrome, at_once):
    terms = {"game": "spokes", "hot_seat": True}
    answers = at_once(aiko, lambda client: client.post("/games", terms, key="once"))
    assert {(each.status_code, each.data) for each in answers} == {(201, answers[0].data)}
    assert velodrome[Streams].count() == 1


def test_a_command_from_a_stale_page_is_refused_with_the_current_version(aiko, game):
    stale = aiko.legal_move(game)
    now = aiko.move(game)
    answer = aiko.submit(game, stale)
    assert refusal(answer) == (409, "stale_version")
    assert answer.json["version"] == now["version"]
    assert aiko.read(game) == now


def test_a_repeat_gets_the_first_answer_after_the_game_ends_and_a_restart(aiko, game, start, clock):
    move = aiko.legal_move(game)
    first = ok(aiko.submit(game, move, key="once"))
    clock.advance(days=8)
    ended = aiko.resign(game)
    assert ended["status"] == "finished"
    for client in (aiko, aiko.through(create_app(start()))):
        assert ok(client.submit(game, move, key="once")) == first
    assert aiko.read(game) == ended


def test_a_repeat_may_order_its_json_differently(aiko, game):
    move = aiko.legal_move(game)
    first = ok(aiko.submit(game, move, key="once"))
    assert ok(aiko.submit(game, dict(reversed(move.items())), key="once")) == first


def test_a_key_cannot_serve_another_request(aiko, game):
    after = ok(aiko.submit(game, aiko.legal_move(game), key="once"))
    answer = aiko.submit(game, aiko.legal_move(game), key="once")
    assert refusal(answer) == (422, "idempotency_key_reused")
    assert aiko.read(game) == after


def test_a_refused_request_does_not_use_up_its_key(aiko, game):
    move = aiko.legal_move(game)
    assert aiko.submit(game, move | {"expected_version": 1}, key="once").status_code == 409
    assert aiko.submit(game, move, key="once").status_code == 200


def test_a_key_is_its_players_own(aiko, ben):
    game = aiko.open_game(ben)
    for _ in range(2):
        player = to_move(game, aiko, ben)
        game = ok(player.submit(game, player.legal_move(game), key="same"))
    assert len(aiko.read(game, "/history")["turns"]) == 2
    terms = {"game": "spokes"}
    assert len({ok(each.post("/games", terms, key="new"))["id"] for each in (aiko, ben)}) == 2


def test_repeats_of_opening_joining_and_seating_a_bot_get_their_first_answers(aiko, ben):
    terms = {"game": "spokes", "seats": 4}
    opened = ok(aiko.post("/games", terms, key="open"))
    path = f"/games/{opened['id']}"
    joined = ok(ben.post(f"{path}/join", key="join"))
    seated = ok(aiko.post(f"{path}/bots", key="bot"))
    assert ok(aiko.post("/games", terms, key="open")) == opened
    assert ok(ben.post(f"{path}/join", key="join")) == joined
    assert ok(aiko.post(f"{path}/bots", key="bot")) == seated == aiko.read(opened)
    other = aiko.post("/games", terms | {"seats": 3}, key="open")
    assert refusal(other) == (422, "idempotency_key_reused")


@pytest.mark.parametrize("played_on", [False, True])
def test_a_process_forgets_a_turn_that_redis_has_lost(aiko, game, redis, start, clock, played_on):
    log = keys.log(f"game:{game['id']}")
    saved = redis.dump(log)
    aiko.move(game)
    redis.restore(log, 0, saved, replace=True)
    clock.advance(minutes=1)
    elsewhere = aiko.through(create_app(start()))
    if played_on:
        ok(elsewhere.submit(game, elsewhere.legal_move(game, choice=-1)))
    assert aiko.read(game, "/choices") == elsewhere.read(game, "/choices")
    assert aiko.move(game) == elsewhere.read(game)
