"""Every stream ends with the right to it."""

from contextlib import ExitStack, closing
from itertools import islice

import pytest

from service.features.accounts.commands import AccountCommands
from tests.support.client import ok, play
from tests.support.tournaments import Event

WHY = {"reason": "Rude"}
MOST_CHUNKS = 50


@pytest.fixture
def listen(monkeypatch):
    monkeypatch.setattr("service.storage.signals.HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr("service.features.live.queries.HEARTBEAT_SECONDS", 0.01)
    with ExitStack() as streams:

        def listen(who, path):
            chunks = iter(streams.enter_context(closing(who.get(path))).response)
            assert len(list(islice(chunks, 3))) == 3
            return chunks

        yield listen


@pytest.fixture
def moderator(sign_up, velodrome):
    who = sign_up("Mod")
    velodrome[AccountCommands].appoint_moderator(who.id)
    return who


def rest_of(chunks):
    return list(islice(chunks, MOST_CHUNKS))


def test_a_hidden_games_streams_end_for_all_but_its_players_and_moderators(
    aiko, ben, visitor, moderator, listen
):
    game = aiko.open_game(ben)
    path = f"/games/{game['id']}"
    plain, page = (listen(visitor, path + part) for part in ("/stream", "/stream?extras=true"))
    staying = [listen(who, f"{path}/stream") for who in (ben, moderator)]
    ok(moderator.put(f"/moderation/hidden{path}", WHY))
    play(aiko.read(game), aiko, ben)
    ok(aiko.post(f"{path}/chat", {"text": "Hello"}))

    assert rest_of(plain) == []
    assert rest_of(page) == [b"event: closed\ndata: {}\n\n"]
    for stream in staying:
        assert any(b"bike_placed" in chunk for chunk in islice(stream, MOST_CHUNKS))
    assert moderator.read(game)["hidden"]
    assert moderator.read(game, "/choices")["choices"]
    assert moderator.page(f"{path}/replay").status_code == 200


def test_a_private_game_is_open_to_a_moderator_only_while_it_is_hidden(aiko, ben, moderator):
    path = f"/games/{aiko.open_game(ben, visibility='private')['id']}"
    assert moderator.get(path).status_code == 404
    ok(moderator.put(f"/moderation/hidden{path}", WHY))
    assert "invite" not in ok(moderator.get(path))
    assert "Only its players and moderators see it." in ben.page(path).text
    ok(moderator.delete(f"/moderation/hidden{path}", WHY))
    assert moderator.get(path).status_code == 404


@pytest.mark.parametrize("how", ["sign_out", "ban", "erasure"])
def test_every_stream_ends_with_its_token(aiko, ben, moderator, listen, how):
    game = f"/games/{aiko.open_game(ben, visibility='private')['id']}"
    paths = f"{game}/stream", f"{game}/stream?after=1", f"{Event(aiko).path}/stream", "/me/stream"
    streams = [listen(ben, path) for path in paths]
    if how == "ban":
        ok(moderator.put(f"/moderation/bans/{ben.id}", WHY))
    else:
        ok(ben.delete("/me" if how == "erasure" else "/sign-ins/current"))
    assert [rest_of(each) for each in streams] == [[]] * 4


def test_a_private_games_stream_ends_with_the_seat(aiko, ben, listen):
    game = aiko.open_game(ben, seats=3, visibility="private")
    stream = listen(ben, f"/games/{game['id']}/stream")
    ok(ben.post(f"/games/{game['id']}/leave"))
    assert rest_of(stream) == []


def test_a_tournaments_stream_ends_when_it_is_made_private(aiko, visitor, listen):
    cup = Event(aiko)
    stream, admins = (listen(who, f"{cup.path}/stream") for who in (visitor, aiko))
    ok(aiko.patch(cup.path, {"visibility": "private"}))
    assert rest_of(stream) == []
    assert next(admins)
