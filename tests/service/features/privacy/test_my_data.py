import zlib
from contextlib import suppress

from service.features.backup.rebuilder import Rebuilder
from tests.support.client import ok, play, refusal
from tests.support.remote import eventually


def everything_stored(redis):
    """Every key and value, with the compressed views opened."""
    read = {
        b"hash": lambda key: {f: opened(value) for f, value in redis.hgetall(key).items()},
        b"stream": redis.xrange,
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"set": redis.smembers,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"string": redis.get,
    }
    return repr({key: read[redis.type(key)](key) for key in redis.scan_iter()}).lower()


def opened(value):
    with suppress(zlib.error):
        return zlib.decompress(value)
    return value


def test_my_data_is_one_file_with_all_my_games_and_no_secret(sign_up, ben, velodrome, work):
    aiko = sign_up("Aiko", password="correct horse")
    past = aiko.resign(aiko.open_game(ben))
    work("views")
    unlisted = aiko.open_game()
    ben.open_game()
    answer = aiko.get("/me/export")
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert answer.json["account"]["name"] == "Aiko"
    assert {game["id"] for game in answer.json["games"]} == {past["id"], unlisted["id"]}
    assert answer.json["personal"].keys() == velodrome.personal.keys()
    assert "argon2" not in answer.text
    assert aiko.token not in answer.text


def test_erasing_gives_up_every_seat_though_the_workers_have_stopped(aiko, ben, sign_up, work):
    listed = [aiko.open_game(ben), ben.open_game(aiko)]
    work("views")
    unlisted, own = ben.open_game(aiko, visibility="private"), aiko.open_game()
    joined, others = ben.open_game(aiko, seats=3), ben.open_game(sign_up("Chie"))
    ok(aiko.delete("/me"))
    for game in (*listed, unlisted):
        after = ben.read(game)
        assert [after["seats"][n]["player"]["id"] for n in after["result"]["winners"]] == [ben.id]
    assert ben.read(own)["status"] == "cancelled"
    assert ben.read(joined)["seats"][1]["player"] is None
    assert ben.read(others)["version"] == others["version"]


def test_an_erased_name_is_nowhere_and_the_games_replay(aiko, ben, redis, velodrome, work):
    game = play(aiko.open_game(ben), aiko, ben, moves=4)
    ok(aiko.post("/me/tokens", {"name": "Aiko's script"}))
    ok(aiko.post(f"/games/{game['id']}/chat", {"text": "Aiko here"}))
    work()
    eventually(lambda: not redis.info()["aof_rewrite_in_progress"])
    rewrites = redis.info()["aof_rewrites"]
    assert "aiko" in everything_stored(redis)

    ok(aiko.delete("/me"))
    work()

    assert "aiko" not in everything_stored(redis)
    eventually(lambda: redis.info()["aof_rewrites"] > rewrites)
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []
    assert ben.read(game, f"/positions/{game['version']}")["position"] == game["position"]


def test_my_data_has_every_move_and_every_rating(aiko, ben, work):
    game = ben.resign(play(aiko.open_game(ben, visibility="private"), aiko, ben, moves=4))
    work()
    mine = ok(aiko.get("/me/export"))
    assert mine["records"] == {game["id"]: aiko.read(game, "/export")}
    assert mine["ratings"] == ok(aiko.get(f"/players/{aiko.id}/ratings"))["ratings"]
    assert mine["ratings"][0]["history"][0]["game_id"] == game["id"]
    assert refusal(aiko.get(f"/me/export?player={ben.id}")) == (422, "player_changed")
