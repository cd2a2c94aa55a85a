"""Sizes, rates and quotas. Large allowances are made small, so that few requests reach them."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from service.app import create_app
from service.features.games import quota as quotas
from service.features.records import api as records
from service.features.tournaments import api as tournaments
from service.http import limits
from service.http.addresses import origin, read_proxies
from service.settings import CannotStart
from tests.support.client import Client, ok, refusal
from tests.support.tournaments import SWISS, Event

LIMITED = (429, "rate_limited")
RECORD = (Path(__file__).parents[3] / "records" / "spokes-solo.json").read_bytes()
CUP = {"name": "Cup", "game": "spokes", "format": SWISS}


@pytest.fixture
def settings(settings):
    return replace(settings, rate_limits=True)


@pytest.fixture(autouse=True)
def counting_by_the_tests_clock(monkeypatch, clock):
    for module in ("service.http.counters", "service.http.limits"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(time=lambda: clock() / 1000))


@pytest.fixture
def three_a_minute(monkeypatch):
    monkeypatch.setattr(limits, "EVERY_REQUEST", limits.EVERY_REQUEST._replace(player=3, address=3))


def statuses(times, send):
    return [send().status_code for _ in range(times)]


def test_each_size_is_refused_just_beyond_its_limit(aiko):
    game, cup = aiko.open_game(hot_seat=True), Event(aiko)
    roster = f"{cup.path}/entrants/import"
    for path, most in (("/games", 256 * 1024), (roster, 2**20), ("/games/import", 8 * 2**20)):
        assert aiko.post(path, data=b"x" * most).status_code in (400, 422)
        assert refusal(aiko.post(path, data=b"x" * (most + 1))) == (413, "too_large")
    for depth in (20, 21):
        detail = aiko.post("/games", data="[" * depth + "]" * depth).json["detail"]
        assert ("nested" in detail) == (depth == 21)
    ride = {"type": "take_turn", "slot": 0, "spoke": "a", "route": ["a"] * 501}
    for field, body in (
        ("command.route", {"command": ride}),
        ("commands", {"commands": [{"type": "resign"}] * 21}),
    ):
        assert aiko.submit(game, body | {"expected_version": 0}).json["field"] == field
    endless = aiko.post("/games/import", json.loads(RECORD) | {"events": [{}] * 30_001})
    assert refusal(endless) == (422, "invalid_record")
    assert "30000" in endless.json["detail"]
    crowd = "name\n" + "".join(f"Rider {n}\n" for n in range(2001))
    assert refusal(aiko.post(roster, data=crowd)) == (422, "too_many_entrants")


def test_a_player_who_is_too_fast_is_told_how_long_to_wait(three_a_minute, aiko, ben, clock):
    assert statuses(3, lambda: aiko.get("/me")) == [200] * 3
    clock.advance(seconds=20)
    refused = aiko.get("/me/turns")
    assert (refusal(refused), refused.headers["Retry-After"]) == (LIMITED, "40")
    ok(ben.get("/me"))
    clock.advance(seconds=40)
    ok(aiko.get("/me"))


def test_a_made_up_token_uses_up_only_its_address(three_a_minute, app, aiko):
    pretender = Client(app, token=f"{aiko.id}.made-up")
    assert statuses(3, lambda: pretender.get("/me/turns")) == [401, 401, 429]
    assert statuses(3, lambda: aiko.get("/me")) == [200] * 3


def test_a_bad_token_is_still_refused_where_none_is_needed(app, aiko):
    game = aiko.open_game()
    assert Client(app, token="made-up").get(f"/games/{game['id']}").status_code == 401


def test_pages_count_too_but_not_their_files_or_the_health_check(three_a_minute, app):
    browser = app.test_client()
    assert statuses(4, lambda: browser.get("/lobby")) == [200] * 3 + [429]
    assert {browser.head(path).status_code for path in ("/healthz", "/static/site.css")} == {200}


@pytest.mark.parametrize(
    ("route", "most"),
    [
        ("POST /api/v1/games/x/join", 600),
        ("GET /games/x/replay/frames", 600),
        ("GET /api/v1/games/x/export", 300),
        ("GET /api/v1/games/x/hint", 300),
        ("GET /api/v1/games/x/board.png", 120),
        ("GET /api/v1/daily?game=x", 120),
        ("POST /api/v1/tournaments/x/rounds", 120),
        ("POST /api/v1/games/import", 60),
        ("PUT /api/v1/tournaments/x/webhook", 30),
        ("GET /api/v1/me/export", 10),
    ],
)
def test_a_costly_route_has_a_tighter_rate(app, aiko, route, most):
    (method, path), browser = route.split(), app.test_client()
    headers = {"Authorization": f"Bearer {aiko.token}"}
    found = statuses(most + 1, lambda: browser.open(path, method=method, headers=headers))
    assert found.index(429) == most
    assert browser.get("/games/x", headers=headers).status_code == 404


def test_a_hall_behind_one_address_notices_nothing(visitor, aiko):
    cup, game = Event(aiko), aiko.open_game()
    hall = [visitor.sign_up(f"Rider {n}") for n in range(60)]
    followed = [f"{cup.path}/stream", f"/games/{game['id']}/stream"]
    held = [who.get(path) for who in hall + [visitor] * 60 for path in followed]
    reads = [who.get("/daily?game=spokes") for who in hall + [visitor] * 60]
    assert {answer.status_code for answer in held + reads} == {200}
    for stream in held:
        stream.close()


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "expected"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        ("::1", "198.51.100.1, 192.0.2.1:5000, 10.1.2.3", "192.0.2.1"),
        ("::ffff:10.0.0.1", "[2001:db8::7]:5000", "2001:db8::/64"),
        ("10.0.0.1", "192.0.2.1, nonsense", "10.0.0.1"),
        ("10.0.0.1", "10.0.0.2", "10.0.0.2"),
        ("", "192.0.2.1", "unknown"),
    ],
)
def test_a_visitor_is_the_nearest_hop_that_is_no_proxy(peer, forwarded_for, expected):
    assert origin(peer, forwarded_for, read_proxies("10.0.0.0/8, ::1")) == expected


def test_only_the_hosts_proxies_are_believed(three_a_minute, start, settings):
    visitor = Client(create_app(start(replace(settings, proxies="10.0.0.0/8"))))
    for peer, last in (("10.0.0.1", 200), ("127.0.0.1", 429)):
        for n in range(4):
            headers = {"X-Forwarded-For": f"192.0.2.{n}"}
            answer = visitor.get("/games", headers=headers, environ_base={"REMOTE_ADDR": peer})
        assert answer.status_code == last


@pytest.mark.parametrize("listed", ["nginx", "10.0.0.0/33", "10.0.0.1 10.0.0.2"])
def test_a_bad_list_of_proxies_is_named_in_one_line(start, settings, listed):
    with pytest.raises(CannotStart, match=rf"^VELODROME_PROXIES must list .*{listed}.*\.$"):
        create_app(start(replace(settings, proxies=listed)))


def test_streams_of_all_kinds_share_a_quota_until_they_close(monkeypatch, aiko, visitor):
    monkeypatch.setattr(limits, "STREAMS", limits.STREAMS._replace(player=3, address=3))
    game, cup = f"/games/{aiko.open_game()['id']}", Event(aiko).path
    paths = [f"{game}/stream", f"{game}/stream?extras=true", f"{cup}/stream"]
    held = []
    for who in (aiko, visitor):
        assert statuses(4, lambda who=who: who.get("/games/x/stream")) == [404] * 4
        held += [who.get(path) for path in paths]
        assert {refusal(who.get(path)) for path in paths} == {LIMITED}
        held.pop().close()
        held.append(who.get(paths[0]))
    assert [stream.status_code for stream in held] == [200] * 6
    for stream in held:
        stream.close()


def test_a_player_with_too_many_games_starts_no_more_but_may_repeat(monkeypatch, aiko, ben, work):
    monkeypatch.setattr(quotas, "MOST_GAMES", 4)
    over = [f"/games/{ben.resign(aiko.open_game(ben))['id']}" for _ in range(2)]
    version = ok(aiko.get(over[0]))["version"] - 2
    bens = [f"/games/{ben.open_game(seats=3)['id']}" for _ in range(2)]
    first, second = (
        [
            ("/games", {"game": "spokes"}),
            (f"{waiting}/join", {}),
            (f"{finished}/fork", {"version": version}),
            (f"{finished}/rematch", {}),
        ]
        for waiting, finished in zip(bens, over, strict=True)
    )
    made = [ok(aiko.post(path, body, key=path))["id"] for path, body in first]
    work("views")

    assert {refusal(aiko.post(path, body, key="new")) for path, body in second} == {LIMITED}
    assert [ok(aiko.post(path, body, key=path))["id"] for path, body in first] == made
    ben.open_game()

    ok(aiko.post(f"/games/{made[0]}/cancel"))
    work("views")
    aiko.open_game()


def test_games_that_an_admin_seats_a_player_in_use_up_nothing(monkeypatch, aiko, ben, work):
    monkeypatch.setattr(quotas, "MOST_GAMES", 1)
    Event(aiko, SWISS | {"table_size": 2}, entrants=[aiko, ben], play="online").draw(1)
    work("views")
    ben.open_game()
    work("views")
    assert refusal(ben.post("/games", {"game": "spokes"})) == LIMITED


@pytest.mark.parametrize(
    ("kind", "path", "body"),
    [("game", "/games/import", json.loads(RECORD)), ("tournament", "/tournaments", CUP)],
)
def test_only_new_successes_use_up_a_days_quota(monkeypatch, aiko, ben, start, kind, path, body):
    module, name = {
        "game": (records, "IMPORTS_A_DAY"),
        "tournament": (tournaments, "TOURNAMENTS_A_DAY"),
    }[kind]
    monkeypatch.setattr(module, name, getattr(module, name)._replace(player=2))
    assert set(statuses(3, lambda: aiko.post(path, body | {"format": {}}))) <= {400, 422}
    assert statuses(3, lambda: aiko.post(path, body, key="first")) == [201] * 3
    assert statuses(2, lambda: aiko.post(path, body)) == [201, 429]
    ok(aiko.post(path, body, key="first"))
    ok(ben.post(path, body))
    assert refusal(aiko.through(create_app(start())).post(path, body)) == LIMITED


def test_lifted_limits_count_nothing(three_a_minute, aiko, start, settings):
    lifted = aiko.through(create_app(start(replace(settings, rate_limits=False))))
    assert statuses(5, lambda: lifted.get("/me")) == [200] * 5
    assert statuses(4, lambda: aiko.get("/me"))[-1] == 429


def test_guesses_at_a_name_are_counted_across_processes(visitor, start, redis, quick_passwords):
    guess = {"name": "Aiko", "password": "not the one"}
    elsewhere = visitor.through(create_app(start()))
    assert statuses(10, lambda: visitor.post("/sign-ins", guess)) == [401] * 10
    assert refusal(elsewhere.post("/sign-ins", guess)) == LIMITED
    assert not [key for key in redis.scan_iter() if b"aiko" in key.lower() or b"127.0" in key]
