"""Metrics, and the log."""

import logging
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.app import create_app
from service.eventstore import queues
from service.eventstore.outbox import MOST_TRIES
from service.features.accounts.sign_ins import SignInCommands
from service.runtime.logs import LogFormatter
from workers.dispatcher import Dispatcher

COMMANDS = "/api/v1/games/<game>/commands"


def measured(app, name, **labels):
    families = text_string_to_metric_families(app.test_client().get("/metrics").text)
    samples = [each for family in families for each in family.samples]
    return sum(
        each.value
        for each in samples
        if each.name == f"velodrome_{name}" and labels.items() <= each.labels.items()
    )


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(LogFormatter())
    return caplog


def test_commands_are_counted_by_outcome_and_timed_by_route(app, aiko):
    game = aiko.open_game(seats=2, hot_seat=True)
    move = aiko.legal_move(game)
    for _ in range(3):
        aiko.submit(game, move)

    assert measured(app, "commands_total", route=COMMANDS, outcome="ok") == 1
    assert measured(app, "commands_total", route=COMMANDS, outcome="stale_version") == 2
    assert measured(app, "request_seconds_count", route=COMMANDS) == 3


def test_made_up_paths_and_methods_share_one_series(app):
    for n in range(3):
        app.test_client().open(f"/nothing/{n}", method=f"ODD{n}")
    assert measured(app, "request_seconds_count", method="OTHER", route="unmatched") == 3


def test_a_view_that_is_behind_shows_as_lag_then_as_a_job_and_in_reads_that_fold(
    app, velodrome, aiko, clock, work
):
    game = aiko.open_game(seats=2, hot_seat=True)
    velodrome.outbox.add("views", [f"game:{game['id']}"], clock() - 7000)
    aiko.read(game)
    assert measured(app, "due_marks", lane="views") == 1
    assert measured(app, "lag_seconds", lane="views") == pytest.approx(7, abs=0.1)

    Dispatcher(velodrome).dispatch()
    assert measured(app, "queued_jobs", lane="views") == 1

    velodrome.outbox.add("views", [f"game:{game['id']}"], clock())
    work()
    aiko.read(game)
    assert measured(app, "lag_seconds") == measured(app, "queued_jobs") == 0
    assert measured(app, "tail_folds_total", kind="game") == 1


def test_failing_and_set_aside_jobs_are_counted(app, velodrome):
    for stream, tries in {"game:running": 1, "game:failing": 2, "game:lost": MOST_TRIES}.items():
        for _ in range(tries):
            velodrome.outbox.begin("bots", [stream])
    assert measured(app, "failing_jobs", lane="bots") == 2
    assert measured(app, "set_aside_jobs", lane="bots") == 1


def test_every_lane_is_measured(velodrome):
    assert sorted(queues.ALL) == sorted(velodrome.jobs)


def test_metrics_still_answer_when_the_queue_is_away(app, start, settings, tmp_path):
    cut_off = create_app(start(replace(settings, queue_url=f"unix://{tmp_path}/none.sock")))
    assert (measured(app, "redis_up"), measured(cut_off, "redis_up")) == (1, 0)


@pytest.mark.parametrize(
    "asking",
    [
        {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}},
        {"headers": {"X-Forwarded-For": "127.0.0.1"}},
        {"headers": {"Forwarded": "for=192.0.2.1"}},
    ],
)
def test_without_a_token_metrics_are_for_this_machine_alone(app, asking):
    assert app.test_client().get("/metrics", **asking).status_code == 403


@pytest.mark.parametrize(("given", "status"), [("", 401), ("Bearer né", 401), ("Bearer s3", 200)])
def test_with_a_token_metrics_are_for_whoever_has_it(start, settings, given, status):
    client = create_app(start(replace(settings, metrics_token="s3"))).test_client()
    assert client.get("/metrics", headers={"Authorization": given}).status_code == status


def test_a_request_is_one_line_with_the_id_of_its_answer(app, log):
    client = app.test_client()
    client.get("/healthz")
    client.get("/static/shared/forms.js").close()
    answer = client.get("/api/v1/games/nope")

    [line] = log.text.splitlines()
    assert f"[{answer.headers['X-Request-Id']}] GET /api/v1/games/<game> 404 " in line


@pytest.mark.parametrize(("given", "kept"), [("proxy-1", True), ("a] b", False), ("x" * 65, False)])
def test_only_a_sane_request_id_is_kept(app, given, kept):
    answer = app.test_client().get("/healthz", headers={"X-Request-Id": given})
    assert (answer.headers["X-Request-Id"] == given) == kept


def test_no_link_or_token_is_logged_even_by_a_crash(app, velodrome, aiko, log, monkeypatch):
    game = aiko.open_game(seats=2, visibility="private")
    reset, client = velodrome[SignInCommands].reset_path(aiko.id), app.test_client()
    aiko.read(game, invite=game["invite"])
    for path in (reset, f"{reset}/typo", "/unsubscribe/sealed", "/verify-mail/sealed"):
        client.get(path)
    monkeypatch.setattr(velodrome[SignInCommands], "resetting", lambda _: 1 / 0)

    assert client.get(reset, headers={"X-Request-Id": "crash"}).status_code == 500

    assert "[crash] GET /reset/<key> failed" in log.text
    assert "ZeroDivisionError" in log.text
    for secret in (reset[-16:], aiko.token, game["invite"], "sealed"):
        assert secret not in log.text


@pytest.mark.parametrize(
    "quoted",
    [
        "redis://:hunter2@db:6379/0",
        "smtp://me:p@hunter2@mail",
        "unix:///redis.sock?password=hunter2",
        "GET /games/1?invite=hunter2",
        "GET /reset/hunter2",
        "https://games.example.org/unsubscribe/hunter2",
        "Bearer hunter2",
        "0123456789ab." + "hunter2".ljust(32, "x"),
    ],
)
def test_a_secret_that_an_error_quotes_is_blanked(log, quoted):
    logging.getLogger("library").error("Failed", exc_info=ValueError(quoted))
    assert "***" in log.text
    assert "hunter2" not in log.text
