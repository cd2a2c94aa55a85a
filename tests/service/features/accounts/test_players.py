from dataclasses import replace

import pytest

from tests.support.client import ok, play, refusal, to_move


def everything_stored(redis):
    """Uncompressed, unlike a dump."""
    read = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"stream": redis.xrange,
        b"zset": lambda key: redis.zrange(key, 0, -1),
    }
    return repr({key: read[redis.type(key)](key) for key in redis.scan_iter("velodrome:*")})


def test_signing_up_gives_a_token_that_identifies_the_player(visitor):
    answer = visitor.post("/players", {"name": "  愛子   K "})
    assert answer.status_code == 201
    assert "Set-Cookie" not in answer.headers
    me = ok(replace(visitor, token=answer.json["token"]).get("/me"))
    assert (me["id"], me["name"]) == (answer.json["id"], "愛子 K")


def test_tokens_and_passwords_are_stored_only_as_hashes(sign_up, redis):
    aiko = sign_up("Aiko", password="correct horse")
    aiko.open_game()
    stored = everything_stored(redis)
    assert "Aiko" in stored
    assert "$argon2" in stored
    assert aiko.token[-20:] not in stored
    assert "correct horse" not in stored


def test_a_name_that_passes_for_anothers_is_taken(aiko, visitor):
    for name in ("Aiko", "aiko", "Ａｉｋｏ", "Аiko", "Ai\u200bko", " Aiko "):
        assert refusal(visitor.post("/players", {"name": name})) == (409, "name_taken"), name


def test_a_name_must_be_visible_and_short(visitor):
    for name in ("", "  ", "\u200b", "a\0b", "a\u202eb", "x" * 41):
        answer = visitor.post("/players", {"name": name})
        assert (answer.status_code, answer.json["field"]) == (400, "name"), name


@pytest.mark.parametrize("header", [None, "", "Bearer", "Basic abc", "Bearer é", "Bearer {id}.no"])
def test_without_a_good_token_nobody_is_signed_in(aiko, visitor, header):
    headers = {} if header is None else {"Authorization": header.format(id=aiko.id)}
    answer = visitor.get("/me", headers=headers)
    assert refusal(answer) == (401, "unauthenticated")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_an_erased_player_leaves_no_name_and_their_games_still_replay(aiko, ben, redis, sign_up):
    game = play(aiko.open_game(ben), aiko, ben, moves=3)
    assert aiko.delete("/me").status_code == 204
    assert refusal(aiko.get("/me")) == (401, "unauthenticated")
    assert "aiko" not in everything_stored(redis).lower()
    assert ben.read(game)["seats"][0]["player"]["name"] == "Former player"
    assert "Former player" in ben.read(game, "/history")["turns"][-1]["text"]
    assert sign_up("Aiko").id != aiko.id


def test_my_games_start_with_those_that_wait_on_me(aiko, ben, clock, work):
    waiting = aiko.open_game(ben)
    while to_move(waiting, aiko, ben) != aiko:
        waiting = ben.move(waiting)
    clock.advance(minutes=1)
    unfilled = aiko.open_game()
    clock.advance(minutes=1)
    over = aiko.resign(aiko.open_game(ben))
    ben.open_game()
    work()
    listed = [(game["id"], game["your_turn"]) for game in ok(aiko.get("/me/games"))["games"]]
    assert listed == [(waiting["id"], True), (unfilled["id"], False), (over["id"], False)]
    assert len(ok(aiko.get("/me/games?limit=2"))["games"]) == 2
