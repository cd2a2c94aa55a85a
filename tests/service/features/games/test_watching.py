import json
from contextlib import closing
from xml.etree import ElementTree

import pytest

from service.app import create_app
from service.storage.signals import Signals
from tests.support.client import ok, play, refusal


@pytest.fixture
def game(aiko, ben):
    return play(aiko.open_game(ben), aiko, ben, moves=4)


def next_events(stream):
    """The next messages of an event stream that carry anything, as (id, data)."""
    for _, chunk in zip(range(3), stream.response, strict=False):
        messages = [m.split("\n") for m in chunk.decode().split("\n\n") if m.startswith("id: ")]
        if messages:
            return [(int(id[4:]), json.loads(data[6:])) for id, data in messages]
    return []


def test_events_come_in_pages_without_gaps(visitor, game):
    seen = []
    while page := visitor.read(game, "/events", after=len(seen), limit=4)["events"]:
        assert len(page) <= 4
        seen += page
    assert [event["version"] for event in seen] == list(range(1, game["version"] + 1))
    assert seen == visitor.read(game, "/events")["events"]


def test_every_version_has_a_position_and_a_picture(visitor, game):
    for version in range(1, game["version"] + 1):
        assert visitor.read(game, f"/positions/{version}")["version"] == version
        picture = visitor.get(f"/games/{game['id']}/board.svg?version={version}")
        assert ElementTree.fromstring(picture.data).tag == "{http://www.w3.org/2000/svg}svg"
    latest = visitor.get(f"/games/{game['id']}/board.svg")
    assert latest.data == picture.data != visitor.get(f"{latest.request.path[7:]}?version=5").data


def test_a_position_may_be_from_the_middle_of_a_turn(aiko, ben, game):
    after = play(game, aiko, ben)
    before, middle, end = (
        aiko.read(game, f"/positions/{version}")["position"]
        for version in (game["version"], game["version"] + 1, after["version"])
    )
    assert (before, end) == (game["position"], after["position"])
    assert middle not in (before, end)


def test_a_version_that_the_game_never_had_is_not_found(visitor, game):
    for version in (0, game["version"] + 1, -1, 2**64, "9" * 5000, "x"):
        answer = visitor.get(f"/games/{game['id']}/positions/{version}")
        assert refusal(answer) == (404, "not_found")


def test_history_is_a_sentence_a_turn_naming_who_took_it(visitor, game):
    turns = visitor.read(game, "/history")["turns"]
    assert len(turns) == 4
    assert turns[-1]["version"] == game["version"]
    for turn in turns:
        assert game["seats"][turn["seat"]]["player"]["name"] in turn["text"]


def test_the_stream_resumes_after_the_last_event_id_with_nothing_missed(visitor, game):
    path = f"/games/{game['id']}/stream?after=1"
    with closing(visitor.get(path, headers={"Last-Event-ID": "5"})) as stream:
        missed = visitor.read(game, "/events", after=5)["events"]
        assert next_events(stream) == [(event["version"], event) for event in missed]


def test_the_stream_carries_moves_made_through_another_process(aiko, ben, visitor, game, start):
    elsewhere = create_app(start())
    with closing(visitor.get(f"/games/{game['id']}/stream")) as stream:
        assert len(next_events(stream)) == game["version"]
        for _ in range(3):
            seen = game["version"]
            game = play(game, aiko.through(elsewhere), ben.through(elsewhere))
            assert [id for id, _ in next_events(stream)] == [*range(seen + 1, game["version"] + 1)]


def test_streams_end_when_the_server_stops(visitor, velodrome, game):
    with closing(visitor.get(f"/games/{game['id']}/stream")) as stream:
        assert next_events(stream)
        velodrome[Signals].close()
        assert list(stream.response) == []


def test_the_terrain_is_the_one_that_the_game_was_created_with(visitor, game):
    created = ok(visitor.get(f"/games/{game['id']}/events?limit=1"))["events"][0]
    assert visitor.read(game, "/terrain")["terrain"] == created["data"]["terrain"]
