"""The client fails any test in which an error is a 500, or is not problem+json."""

from dataclasses import replace
from io import BytesIO

import pytest
from redis import ConnectionError as RedisConnectionError
from redis.connection import AbstractConnection

from service.app import create_app
from service.http.bodies import LARGEST_BODY
from tests.support.client import Client, ok, play, refusal
from workers.supervisor.data_folder import DataFolder

ODD_VALUES = [None, True, -1, 1.5, 10**30, "", "\0", "x" * 300, [], [[]], {}, {"": None}]
NOT_OBJECTS = [b"{", b"null", b"[]", b"1", b"\xff\xfe", b'{"a": NaN}', b'{"a": "\\ud800"}']
NOT_OBJECTS += [b'{"a": 1e999}', b"[" * 50_000, b"[" * 50 + b"]" * 50, b"9" * 5000]


def spoiled(value):
    """Copies of some JSON, each with one part made odd or left out."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key in list(value)[:8]:
            yield {other: part for other, part in value.items() if other != key}
            yield from (value | {key: odd} for odd in spoiled(value[key]))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in spoiled(value[0]))


def fault(response):
    assert refusal(response) == (400, "invalid_request")
    assert response.json["field"] in response.json["detail"]
    return response.json["field"]


@pytest.fixture
def game(aiko):
    return play(aiko.open_game(hot_seat=True), aiko, moves=2)


def test_a_bad_new_game_names_the_field(aiko):
    for field, terms in [
        ("game", {"game": "chess"}),
        ("seats", {"seats": "3"}),
        ("seats", {"seats": 9}),
        ("hot_seat", {"hot_seat": 1}),
        ("options.mode", {"options": {"mode": "uphill"}}),
        ("position.spokes", {"position": {}}),
        ("bots", {"seats": 2, "bots": ["easy", "easy"]}),
        ("bots.0", {"bots": ["genius"]}),
        ("colour", {"colour": "red"}),
    ]:
        assert fault(aiko.post("/games", {"game": "spokes"} | terms)) == field


def test_a_bad_command_names_the_field(aiko, game):
    move = aiko.legal_move(game)
    command, version = move["command"], {"expected_version": game["version"]}
    for field, body in [
        ("expected_version", {"command": command}),
        ("command", version),
        ("command", move | {"commands": [command]}),
        ("command.type", version | {"command": {"type": "join"}}),
        ("command.slot", version | {"command": command | {"slot": 6}}),
        ("commands.1.route.0", version | {"commands": [command, command | {"route": [1]}]}),
    ]:
        assert fault(aiko.submit(game, body)) == field
    assert fault(aiko.submit(game, move, key="k" * 256)) == "Idempotency-Key"


def test_a_bad_query_or_header_names_the_field(aiko, game):
    path = f"/games/{game['id']}"
    for odd in ("x", "-1", "1.5", "9" * 30, "9" * 5000):
        assert fault(aiko.get(f"{path}/events?after={odd}")) == "after"
        assert fault(aiko.get(f"{path}/events?limit={odd}")) == "limit"
        assert fault(aiko.get(f"{path}/board.svg?version={odd}")) == "version"
        assert "Last-Event-ID" in fault(aiko.get(f"{path}/stream", headers={"Last-Event-ID": odd}))


def test_a_body_that_is_no_json_object_is_refused(aiko, game):
    parts = ("join", "bots", "commands", "preview")
    for path in ("/players", "/games", *(f"/games/{game['id']}/{part}" for part in parts)):
        for body in NOT_OBJECTS:
            assert fault(aiko.post(path, data=body)) == "body", (path, body[:20])


def test_no_odd_value_anywhere_in_a_request_breaks_the_server(aiko, game):
    terms = {"game": "spokes", "seats": 2, "hot_seat": True, "options": game["options"]}
    for path, body in {
        "/players": {"name": "Ben"},
        "/games": terms | {"position": game["position"]},
        f"/games/{game['id']}/preview": aiko.legal_move(game) | {"seat": 0},
    }.items():
        for odd in spoiled(body):
            answer = aiko.post(path, data=aiko.app.json.dumps(odd))
            assert answer.status_code < 500, odd
            assert answer.status_code != 400 or fault(answer)


def test_json_is_read_whatever_curl_calls_it(visitor):
    form = "application/x-www-form-urlencoded"
    assert ok(visitor.post("/players", data='{"name": "A&B"}', content_type=form))["name"] == "A&B"


def test_unknown_addresses_and_methods_are_problems_too(aiko):
    for path in ("/nothing", "/games/%00", "/games/%ff", "/games/{u0}", "/games/" + "x" * 5000):
        assert refusal(aiko.get(path)) == (404, "not_found")
    answer = aiko.put("/players")
    assert refusal(answer) == (405, "method_not_allowed")
    assert "POST" in answer.headers["Allow"]


def test_a_body_that_is_too_large_is_refused_with_or_without_a_length(visitor):
    body = b'{"name": "Aiko"}' + b" " * LARGEST_BODY
    assert refusal(visitor.post("/players", data=body)) == (413, "too_large")
    chunked = visitor.post(
        "/players",
        input_stream=BytesIO(body),
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert refusal(chunked) == (413, "too_large")


def test_a_command_is_stored_once_though_redis_s_answer_is_lost(aiko, monkeypatch):
    game, send = aiko.open_game(seats=4), AbstractConnection.send_packed_command

    def losing_the_answer(connection, command, *arguments, **options):
        send(connection, command, *arguments, **options)
        if b"XADD" in b"".join(command):
            monkeypatch.undo()
            connection.read_response()
            connection.disconnect()
            raise RedisConnectionError

    monkeypatch.setattr(AbstractConnection, "send_packed_command", losing_the_answer)
    aiko.post(f"/games/{game['id']}/bots")
    assert AbstractConnection.send_packed_command is send
    assert [seat["bot"] for seat in aiko.read(game)["seats"]] == [None, "easy", None, None]


def test_while_redis_is_away_the_answer_is_503_and_a_retry_then_succeeds(tmp_path, settings, start):
    folder = DataFolder(tmp_path)
    with folder.own():
        app = create_app(start(replace(settings, redis_url=folder.url)))
        aiko = Client(app).sign_up("Aiko")
        game = aiko.open_game(hot_seat=True)
        move = aiko.legal_move(game)

    for answer in (aiko.submit(game, move, key="once"), Client(app).get(f"/games/{game['id']}")):
        assert refusal(answer) == (503, "storage_unavailable")
        assert answer.headers["Retry-After"] == "1"
    assert app.test_client().get("/healthz").status_code == 503

    with folder.own():
        assert app.test_client().get("/healthz").status_code == 200
        assert ok(aiko.submit(game, move, key="once"))["version"] > game["version"]
