"""What each request costs in trips to Redis. Raise a count only with a reason."""

import gzip
from functools import partial
from threading import get_ident

import pytest
from flask import before_render_template, template_rendered
from redis.connection import AbstractConnection

from domain.catalogue import GAMES
from service.app import create_app
from service.eventstore.queues import NOTICES, VIEWS
from service.features.games.store import Tables
from tests.support.client import ok, play, refusal, to_move
from tests.support.tournaments import Event
from workers.worker import perform


@pytest.fixture
def trips(monkeypatch):
    sent, send, ours = [], AbstractConnection.send_packed_command, get_ident()

    def counted(connection, command, *arguments, **options):
        if get_ident() == ours:  # an earlier test's subscription may still be pinging
            sent.append(command)
        return send(connection, command, *arguments, **options)

    def during(request):
        sent.clear()
        answer = request()
        assert answer is None or answer.status_code == 200
        return len(sent)

    monkeypatch.setattr(AbstractConnection, "send_packed_command", counted)
    during.sent = sent
    return during


@pytest.mark.parametrize("name", ["spokes", "kanno"])
def test_a_move_costs_three_trips_early_or_late(aiko, trips, clock, name):
    game = aiko.open_game(game=name, hot_seat=True)
    for _ in ("early", "later"):
        clock.advance(seconds=1)
        for _ in range(2):
            move = aiko.legal_move(game)
            assert trips(partial(aiko.submit, game, move, key=f"{game['version']}")) == 3
            game = aiko.read(game)
        game = play(game, aiko, moves=8)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_move_shows_an_erased_name_no_more_on_any_process(aiko, ben, sign_up, start, elsewhere):
    chiyo = sign_up("Chiyo")
    game = play(aiko.open_game(ben, chiyo), aiko, ben, chiyo)
    assert game["seats"][2]["player"]["name"] == "Chiyo"
    ok((chiyo.through(create_app(start())) if elsewhere else chiyo).delete("/me"))
    game = aiko.read(game)
    assert to_move(game, aiko, ben).move(game)["seats"][2]["player"]["name"] == "Former player"


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("/games/{id}", 3),
        ("/games/{id}/history", 4),
        ("/games/{id}/events", 3),
        ("/games/{id}/board.svg", 3),
        ("/games?status=active", 4),
        ("/me/games", 6),
        ("/me/turns", 4),
        ("/archive", 3 + sum(len(game.modes) for game in GAMES.values())),
    ],
)
def test_a_read_costs_the_same_however_many_games_there_are(aiko, ben, work, trips, path, count):
    for more in (1, 5):
        for _ in range(more):
            aiko.resign(aiko.open_game(ben))
            game = play(aiko.open_game(ben), aiko, ben)
        work()
        aiko.read(game)  # a process reads each track or map once
        assert trips(lambda: aiko.get(path.format_map(game))) == count  # noqa: B023


@pytest.mark.parametrize(("queue", "count"), [(VIEWS, 5), (NOTICES, 7)])
def test_a_job_costs_the_same_however_many_games_have_moved(aiko, ben, work, trips, queue, count):
    for many in (1, 5):
        games = [aiko.open_game(ben) for _ in range(many)]
        work()
        streams = [Tables.stream(play(game, aiko, ben)["id"]) for game in games]
        assert trips(partial(perform, queue, streams)) == count


def test_a_cached_game_is_not_trusted_once_its_version_has_come_twice(
    aiko, ben, redis, clock, start
):
    game = aiko.open_game(ben)
    [log] = redis.scan_iter("*:log:game:*")
    before, first, second = redis.dump(log), ben.legal_move(game), ben.legal_move(game, 1)
    ok(ben.submit(game, first))
    redis.restore(log, 0, before, replace=True)
    clock.advance(seconds=1)
    game = ok(ben.through(create_app(start())).submit(game, second))

    onto_ben = second | {"expected_version": game["version"]}
    assert refusal(to_move(game, aiko).submit(game, onto_ben)) == (422, "space_taken")


@pytest.mark.parametrize("path", ["/rules/spokes/board.svg", "/static/site.css"])
def test_pictures_and_styles_are_compressed_for_those_who_ask(app, path):
    plain, packed = (
        app.test_client().get(path, headers={"Accept-Encoding": e}) for e in ("identity", "gzip")
    )
    assert gzip.decompress(packed.data) == plain.data
    assert len(packed.data) < len(plain.data) / 2


def test_a_template_never_reaches_redis(aiko, ben, app, trips):
    solo, shared, cup = aiko.open_game(hot_seat=True), aiko.open_game(ben), Event(aiko, entrants=4)
    ben.resign(shared)
    pages = [
        *("/", "/settings", "/lobby", "/daily", "/archive", "/ratings", f"/players/{aiko.id}"),
        f"/games/{solo['id']}",
        "/learn/spokes/wheel",
        *(f"/games/{shared['id']}{part}" for part in ("", "/replay", "/review/turns", "/lines")),
        *(f"{cup.path}{part}" for part in ("", "/audit", "/console?tab=settings")),
    ]
    as_aiko, counts = {"Authorization": f"Bearer {aiko.token}"}, []

    def begin(*_, **__):
        trips.sent.clear()

    def end(*_, **__):
        counts.append(len(trips.sent))

    with before_render_template.connected_to(begin), template_rendered.connected_to(end):
        assert {app.test_client().get(page, headers=as_aiko).status_code for page in pages} == {200}
    assert len(counts) >= len(pages)
    assert not any(counts)
