from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service.app import create_app
from service.features.chat import commands as chat
from service.features.chat.queries import ChatQueries
from service.features.chat.store import ChatStore
from service.settings import Settings
from tests.support.client import ok, refusal


@pytest.fixture
def game(aiko, ben):
    return aiko.open_game(ben)


def says(player, game, text, **options):
    return player.post(f"/games/{game['id']}/chat", {"text": text}, **options)


def heard(reader, game, **query):
    return [message["text"] for message in reader.read(game, "/chat", **query)["messages"]]


def test_players_write_anyone_reads_and_the_game_stays_put(aiko, ben, visitor, sign_up, game):
    ok(says(aiko, game, " <b>よろしく</b> "))
    ok(says(ben, game, "Good luck"))
    assert refusal(says(sign_up("Chie"), game, "Boo")) == (403, "not_a_player")
    assert heard(visitor, game) == ["<b>よろしく</b>", "Good luck"]
    assert aiko.read(game)["version"] == game["version"]


def test_a_private_games_chat_needs_its_invite(aiko, ben, visitor):
    game = aiko.open_game(ben, visibility="private")
    ok(says(aiko, game, "Psst"))
    for part in ("chat", "stream?extras=true"):
        assert refusal(visitor.get(f"/games/{game['id']}/{part}")) == (404, "not_found")
    assert heard(visitor, game, invite=game["invite"]) == ["Psst"]


@pytest.mark.parametrize("text", ["", " \n", "x" * 501, "\x1b[2J", 7])
def test_a_message_must_be_short_text(aiko, game, text):
    assert refusal(says(aiko, game, text)) == (400, "invalid_request")


def test_a_repeat_is_stored_once_even_at_the_same_moment(aiko, game, clock):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: ok(says(aiko, game, "Hi", key="k")), range(4)))
    clock.advance(days=8)
    assert answers == [ok(says(aiko, game, "Hi", key="k"))] * 4
    assert refusal(says(aiko, game, "Bye", key="k")) == (422, "idempotency_key_reused")
    assert heard(aiko, game) == ["Hi"]


def test_a_fast_writer_is_told_how_long_to_wait(aiko, ben, game, start, redis_url, clock):
    limited = create_app(start(Settings(redis_url, rate_limits=True)))
    for _ in range(chat.PACE[0].player):
        ok(says(aiko.through(limited), game, "Go"))
    refused = says(aiko.through(limited), game, "Go")
    assert (refusal(refused), refused.headers["Retry-After"]) == ((429, "rate_limited"), "3")
    ok(says(ben.through(limited), game, "Calm down"))
    ok(says(aiko, game, "No limits here"))
    clock.advance(seconds=3)
    ok(says(aiko.through(limited), game, "Go"))


def test_one_player_cannot_fill_the_chat_for_the_others(aiko, ben, game, monkeypatch):
    monkeypatch.setattr(chat, "MOST_MESSAGES", 1)
    ok(says(aiko, game, "One"))
    assert refusal(says(aiko, game, "Two")) == (422, "chat_full")
    ok(says(ben, game, "Three"))


def test_earlier_messages_are_paged(aiko, game):
    for text in "abc":
        ok(says(aiko, game, text))
    assert heard(aiko, game, limit=2) == ["b", "c"]
    assert heard(aiko, game, cursor=aiko.read(game, "/chat", limit=2)["next"]) == ["a"]


def test_muting_hides_a_player_from_me_alone_until_i_unmute(aiko, ben, game):
    ok(says(ben, game, "Hurry up"))
    ok(aiko.put(f"/me/mutes/{ben.id}"))
    assert (heard(aiko, game), heard(ben, game)) == ([], ["Hurry up"])
    assert ok(aiko.get("/me/mutes"))["muted"] == [{"id": ben.id, "name": "Ben"}]
    ok(aiko.delete(f"/me/mutes/{ben.id}"))
    assert heard(aiko, game) == ["Hurry up"]
    assert refusal(aiko.put("/me/mutes/nobody")) == (404, "not_found")


def test_the_stream_signals_a_message_and_its_removal(aiko, visitor, game, velodrome):
    with closing(visitor.get(f"/games/{game['id']}/stream?extras=true")) as stream:
        chunks = iter(stream.response)

        def reaches(revision):
            return any(b'chat\ndata: {"revision":%d}' % revision in next(chunks) for _ in range(3))

        assert reaches(0)
        message = ok(says(aiko, game, "Rude"))
        assert reaches(1)
        assert velodrome[ChatStore].remove(game["id"], message["id"])
        assert reaches(2)
    assert not velodrome[ChatStore].remove(game["id"], message["id"])
    assert heard(aiko, game) == []


def test_a_players_messages_and_mutes_are_exported_and_forgotten(aiko, ben, game, velodrome, redis):
    ok(says(aiko, game, "Mine", key="k"))
    ok(says(ben, game, "His"))
    ok(aiko.put(f"/me/mutes/{ben.id}"))
    kept = velodrome[ChatQueries].export(aiko.id)
    assert ([each["text"] for each in kept["messages"]], kept["muted"]) == (["Mine"], [ben.id])

    ok(aiko.delete("/me"))
    assert heard(ben, game) == ["His"]
    left = {
        key: redis.hgetall(key)
        for key in (*redis.scan_iter("*:data:chat*"), *redis.scan_iter("*:mutes:*"))
    }
    assert aiko.id not in repr(left)
