"""The host's commands: status, bans, messages, and a closed sign-up."""

import gzip
import re
from dataclasses import replace

import httpx
import pytest
from click.testing import CliRunner

from service.app import create_app
from service.bootstrap import bootstrap
from service.eventstore.outbox import MOST_TRIES
from service.features.accounts.sign_ins import SignInCommands
from tests.support.client import Client, ok, refusal
from tests.support.remote import eventually
from tests.support.server import serving
from tests.support.tournaments import Event
from workers.cli.main import main

PASSWORD = "a long enough password"


@pytest.fixture
def host(settings, monkeypatch):
    monkeypatch.setattr("workers.cli.main.start_logging", lambda: None)  # pytest has the log

    def run(*arguments, **more):
        given = {"VELODROME_REDIS_URL": settings.redis_url}
        given["VELODROME_QUEUE_URL"] = settings.queue_url
        return CliRunner().invoke(main, arguments, env=given | more)

    return run


def test_a_ban_shuts_every_door_and_keeps_the_name_until_it_is_lifted(host, velodrome, visitor):
    troll = visitor.sign_up("Troll", password=PASSWORD)
    key = velodrome[SignInCommands].reset_path(troll.id).removeprefix("/reset/")
    sign_in = {"name": "Troll", "password": PASSWORD}

    assert host("ban", "troll").output == "Banned Troll.\n"

    assert refusal(troll.get("/me")) == (401, "unauthenticated")
    assert refusal(visitor.post("/sign-ins", sign_in)) == (422, "banned")
    reset = visitor.post("/sign-ins/reset", {"key": key, "password": PASSWORD})
    assert refusal(reset) == (422, "banned")
    assert refusal(visitor.post("/players", {"name": "Troll"})) == (409, "name_taken")

    assert host("unban", "Troll").exit_code == 0

    assert ok(visitor.post("/sign-ins", sign_in))["id"] == troll.id
    assert refusal(troll.get("/me")) == (401, "unauthenticated")


def test_a_tournament_whose_only_admin_has_gone_gets_another(host, aiko, ben):
    event = Event(aiko, entrants=4)
    ok(aiko.delete("/me"))

    assert "There is no tournament 'typo'" in host("add-admin", "typo", "Ben").output
    assert host("add-admin", event.created["id"], "Ben").output == "Ben is an admin of Club cup.\n"

    ok(event.ask("POST", "/rounds", {"number": 1}, by=ben))
    assert "Ben became an admin." in ben.get(f"{event.path}/audit").text


def test_a_misspelt_variable_gets_a_warning(host, aiko):
    assert host("ban", "Aiko", VELODROME_SIGNUP="off", VELODROME_PORT="1").output == (
        "Warning: there is no setting VELODROME_SIGNUP. Did you mean VELODROME_SIGN_UP?\n"
        "Banned Aiko.\n"
    )


def test_a_backup_replaces_a_backup_or_an_empty_file_but_nothing_else(host, aiko, tmp_path):
    file = tmp_path / "file"
    for precious in (b"my notes", gzip.compress(b"my notes"), gzip.compress(b"my notes")[:12]):
        file.write_bytes(precious)
        assert "holds something other than a backup" in host("backup", str(file)).output
        assert file.read_bytes() == precious
    file.write_bytes(b"")
    assert [host("backup", str(file)).exit_code for _ in range(2)] == [0, 0]


def test_a_ban_withdraws_from_games_and_tournaments_that_no_worker_has_seen(host, aiko, ben):
    game = aiko.open_game(ben)
    swiss = {"type": "swiss", "rounds": 2, "table_size": 2}
    cup = {"name": "Cup", "game": "spokes", "play": "online", "format": swiss}
    entrants = f"/tournaments/{ok(aiko.post('/tournaments', cup))['id']}/entrants"
    ok(aiko.post(entrants, {"player": ben.id}))

    assert host("ban", "Ben").exit_code == 0

    assert aiko.read(game)["result"]["winners"] == [0]
    assert [each["status"] for each in ok(aiko.get(entrants))["entrants"]] == ["dropped"]


def test_a_message_is_listed_and_removed(host, aiko, ben):
    game = aiko.open_game(ben)
    ok(aiko.post(f"/games/{game['id']}/chat", {"text": "Good luck"}))
    ok(ben.post(f"/games/{game['id']}/chat", {"text": "Buy now"}))
    assert re.search(r"^2 .* Ben: Buy now$", host("messages", game["id"]).output, re.MULTILINE)

    assert host("remove-message", game["id"], "2").exit_code == 0

    assert [each["text"] for each in aiko.read(game, "/chat")["messages"]] == ["Good luck"]
    assert "no message 2" in host("remove-message", game["id"], "2").output


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("ban Nobody", "No player is called"),
        ("unban Aiko", "not banned"),
        ("add-player aiko", "is taken"),
        ("messages nope", "no game"),
    ],
)
def test_a_mistake_is_named(host, aiko, command, reason):
    result = host(*command.split())
    assert (result.exit_code, reason in result.output) == (1, True)


def test_with_sign_up_closed_only_the_host_adds_players(host, settings):
    app = create_app(bootstrap(replace(settings, sign_up=False)))  # on the command's clock
    assert refusal(Client(app).post("/players", {"name": "Aiko"})) == (422, "sign_up_closed")
    for path in ("/", "/new/spokes", "/tournaments/new"):
        page = app.test_client().get(path).text
        assert "Sign-up is closed" in page
        assert "POST /players" not in page

    key = host("add-player", "Aiko").stdout.strip().rpartition("/")[2]

    reset = Client(app).post("/sign-ins/reset", {"key": key, "password": PASSWORD})
    assert ok(reset)["name"] == "Aiko"


def test_status_names_what_needs_the_host_and_retries_jobs(host, velodrome):
    outbox = velodrome.outbox
    outbox.add("views", ["game:late"], 1)
    for _ in range(MOST_TRIES):
        outbox.begin("bots", ["game:stuck"])

    result = host("status")

    assert result.exit_code == 1
    for trouble in ("No web server", "No worker", "The views lane is", "bots game:stuck"):
        assert trouble in result.output
    assert "game:stuck" not in host("status", "--retry").output
    assert outbox.pending("bots") == ["game:stuck"]


def test_a_running_server_is_well_and_adds_up_the_metrics_of_its_processes(tmp_path):
    env = {"VELODROME_SMTP_URL": "smtp://me:hunter2@127.0.0.1", "VELODROME_MAIL_FROM": "a@b.test"}
    with serving(tmp_path, "--web-processes", "2", env=env) as server:
        eventually(
            lambda: (
                not CliRunner().invoke(main.commands["status"], f"--data-dir {tmp_path}").exit_code
            )
        )
        one_use = httpx.Limits(max_keepalive_connections=0)
        with httpx.Client(base_url=server.url, trust_env=False, limits=one_use) as client:
            ids = [client.get("/reset/hunter2").headers["X-Request-Id"] for _ in range(30)]
            counted = 'velodrome_request_seconds_count{method="GET",route="/reset/<key>"} 30.0'
            assert all(counted in client.get("/metrics").text for _ in range(10))
        assert all(f"[{each}] GET /reset/<key> 410" in server.output for each in ids)
        assert "hunter2" not in server.output
