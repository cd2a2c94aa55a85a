"""A packed game is one value, and nobody can tell."""

from hashlib import sha256

import pytest

from domain.table.commands import Hide
from service.app import create_app
from service.eventstore.packer import Packer
from service.eventstore.packs import DICTIONARY, Pack
from service.eventstore.views import ViewStore
from service.features.backup.rebuilder import Rebuilder
from service.features.games.commands import GameCommands
from service.storage import keys
from tests.support.client import ok, play
from tests.support.games import FOR_THREE
from tests.support.tournaments import SWISS, Event

PARTS = "", "/events", "/history", "/export", "/timeline", "/terrain", "/positions/9", "/board.svg"


@pytest.fixture
def pack(velodrome, clock, work):
    def pack(**later):
        work("views", "flow", "ratings")
        clock.advance(**later or {"days": 7})
        velodrome[Packer].start()
        work()

    return pack


def kept_as(redis, game):
    stream = f"game:{game['id']}"
    return [
        each.__name__ for each in (keys.log, keys.view, keys.pack) if redis.exists(each(stream))
    ]


def all_about(game, reader):
    lists = "/archive", "/me/games", f"/players/{reader.id}/games", f"/players/{reader.id}/results"
    more = f"/stats/{game['game']}", f"/players/{reader.id}/ratings"
    paths = *(f"/games/{game['id']}{part}" for part in PARTS), *lists, *more
    answers = {path: reader.get(path) for path in paths}
    assert {answer.status_code for answer in answers.values()} == {200}
    return {path: answer.text for path, answer in answers.items()}


def differences(velodrome):
    return list(velodrome[Rebuilder].verify(lambda _: None))


@pytest.fixture(params=FOR_THREE)
def finished(request, aiko, ben, sign_up):
    players = aiko, ben, sign_up("Chie")
    game = play(aiko.open_game(*players[1:], game=request.param), *players, moves=9)
    players[2].resign(game)
    return ben.resign(game)


def test_it_reads_lists_forks_and_rebuilds_as_before(finished, aiko, velodrome, redis, pack, start):
    running = aiko.open_game(hot_seat=True)
    pack(days=6)
    assert kept_as(redis, finished) == ["log", "view"]
    before = all_about(finished, aiko)

    pack(days=1)

    assert kept_as(redis, finished) == ["pack"]
    assert kept_as(redis, running) == ["log", "view"]
    assert all_about(finished, aiko) == before
    assert all_about(finished, aiko.through(create_app(start()))) == before
    assert aiko.page(f"/games/{finished['id']}").status_code == 200
    assert differences(velodrome) == []

    redis.delete(*redis.scan_iter("velodrome:*:view:*"))
    assert differences(velodrome)
    velodrome[Rebuilder].rebuild(lambda _: None)

    assert kept_as(redis, finished) == ["pack"]
    assert differences(velodrome) == []
    assert all_about(finished, aiko) == before
    fork = ok(aiko.post(f"/games/{finished['id']}/fork", {"version": finished["version"] - 5}))
    assert fork["status"] == "active"


def test_its_stream_resumes_and_a_late_repeat_gets_its_first_answer(aiko, ben, redis, pack):
    game = aiko.open_game(ben)
    resign = {"expected_version": game["version"], "command": {"type": "resign"}}
    first = ok(ben.submit(game, resign, key="once"))
    pack()

    assert ok(ben.submit(game, resign, key="once")) == first
    with aiko.get(f"/games/{game['id']}/stream?after={first['version'] - 1}") as stream:
        sent = iter(stream.response)
        assert next(sent).startswith(b"retry")
        assert next(sent).startswith(b"id: %d\n" % first["version"])
    assert kept_as(redis, game) == ["pack"]


def test_a_late_ruling_unpacks_it_and_it_is_packed_again(aiko, ben, velodrome, redis, pack, work):
    cup = Event(aiko, SWISS | {"table_size": 2, "rounds": 1}, entrants=[aiko, ben], play="online")
    round_ = cup.draw(1)
    game = {"id": round_["tables"][0]["game"]}
    places = ben.resign(play(aiko.read(game), aiko, ben, moves=2))["result"]["places"]
    pack()
    assert kept_as(redis, game) == ["pack"]

    ok(cup.report(round_, 1, places[::-1], reason="Aiko had help"))
    work()

    assert aiko.read(game)["result"]["places"] == places[::-1]
    assert kept_as(redis, game) == ["log", "view"]
    assert differences(velodrome) == []
    spokes, *_ = ok(ben.get(f"/players/{ben.id}/results"))["results"]
    assert spokes["people"] == {"played": 1, "won": 1}
    pack()
    assert kept_as(redis, game) == ["pack"]
    assert differences(velodrome) == []


def test_a_game_that_moves_while_it_is_being_packed_loses_nothing(
    aiko, ben, velodrome, redis, work, monkeypatch
):
    game = ben.resign(aiko.open_game(ben))
    work("views")
    encode = Pack.encode

    def after_a_moderator(pack):
        velodrome[GameCommands].handle(game["id"], Hide(True))
        return encode(pack)

    monkeypatch.setattr(Pack, "encode", after_a_moderator)

    assert not velodrome[ViewStore].pack(f"game:{game['id']}")
    assert aiko.read(game)["hidden"]


def test_damaged_views_are_made_again_first(aiko, ben, velodrome, redis, work, pack):
    game = ben.resign(aiko.open_game(ben))
    work("views")
    redis.hset(keys.view(f"game:{game['id']}"), "board", "junk")
    pack()

    assert kept_as(redis, game) == ["pack"]
    assert differences(velodrome) == []


def test_the_dictionary_is_the_one_that_stored_packs_need():
    assert sha256(DICTIONARY.as_bytes()).hexdigest()[:32] == "5733a8abfbc2d79d73a69009e053b48b"
