"""A server's life. Starting one is slow, so most tests follow one from start to stop."""

import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from service.settings import CannotStart
from tests.support.remote import eventually, get, move, my_turn, new_race, player_at, post
from tests.support.server import ready, running, serving
from workers.supervisor.port import listen

README = Path(__file__).parents[3] / "README.md"

on_linux = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs Linux's /proc")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The tests that neither stop a server nor change its settings share this one."""
    with serving(tmp_path_factory.mktemp("shared")) as server:
        yield server


def parents():
    """Each living process's parent."""
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = stat.read_text(errors="replace").rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            found[int(stat.parent.name)] = int(parent)
    return found


def descendants(pid):
    children = {child for child, parent in parents().items() if parent == pid}
    return children.union(*map(descendants, children))


def open_files(pid):
    found = set()
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            found.add(link.readlink())
    return found


def racing_a_bot(api):
    """A race with both bikes placed, and my turn."""
    return my_turn(api, move(api, my_turn(api, new_race(api, bots=["easy"]))))


def events(lines):
    deadline = time.monotonic() + 30  # heartbeats would keep a silent stream open for ever
    for line in lines:
        assert time.monotonic() < deadline, "The event never came."
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))


@on_linux
def test_a_race_is_streamed_live_and_outlives_ctrl_c_a_kill_and_sigterm(tmp_path):
    with serving(tmp_path, fresh=True) as server, player_at(server) as api:
        assert re.fullmatch(r"http://127\.0\.0\.1:[1-9]\d*", server.url)
        game = racing_a_bot(api)
        path, family = f"/games/{game['id']}", descendants(server.process.pid)
        assert len(family) >= 5

        with api.stream("GET", f"{path}/stream", params={"after": game["version"]}) as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("retry:")
            move(api, game)
            causes = (event["cause"] for event in events(lines) if "cause" in event)
            assert [next(causes)["seat"], next(causes)["seat"]] == [0, 1]  # mine, then the bot's
            game = my_turn(api, game)

            server.process.send_signal(signal.SIGINT)
            list(lines)  # raises if the stream is cut off, as it is when a shutdown times out
        assert server.process.wait(30) == 0
        assert not family & parents().keys()
        routine = re.compile(r"velodrome\.requests|Backed up to")
        remarks = [line for line in server.output.splitlines() if not routine.search(line)]
        assert len(remarks) == 2 + server.output.count("Fetched Redis")

        with serving(tmp_path) as second:
            api.base_url = f"{second.url}/api/v1"
            assert get(api, path) == game
            answered, family = move(api, game), descendants(second.process.pid)
            second.process.kill()
            eventually(lambda: not family & parents().keys())

        with serving(tmp_path, fresh=True) as third:
            api.base_url = f"{third.url}/api/v1"
            assert my_turn(api, game)["version"] > answered["version"]
            family = descendants(third.process.pid)
            third.process.terminate()
            assert third.process.wait(30) == 0
            assert not family & parents().keys()
            assert "Traceback" not in third.output


@on_linux
def test_a_server_set_by_variables_ignores_a_workers_folder_and_restarts_its_parts(tmp_path):
    (tmp_path / "workers").mkdir()
    (tmp_path / "workers" / "__init__.py").write_text("raise SystemExit('the wrong workers')")
    variables = {
        "VELODROME_PORT": "0",
        "VELODROME_DATA_DIR": "my 競輪 100%?",
        "VELODROME_PUBLIC_URL": "https://games.example.org/",
    }
    with running("serve", env=variables, cwd=tmp_path) as server, player_at(ready(server)) as api:
        assert not server.url.endswith(":8000")
        assert "(https://games.example.org)" in server.output
        assert (tmp_path / "my 競輪 100%?" / "appendonlydir").is_dir()
        game = racing_a_bot(api)

        for child, parent in parents().items():
            if parent == server.process.pid:
                os.kill(child, signal.SIGKILL)

        eventually(lambda: "Restarting web" in server.output)
        health = f"{server.url}/healthz"
        eventually(lambda: httpx.get(health, trust_env=False, timeout=30).is_success)
        answered = move(api, game)
        assert my_turn(api, game)["version"] > answered["version"]
        assert "the wrong workers" not in server.output


@on_linux
def test_web_processes_share_a_burst_of_connections_also_after_one_has_died(settings):
    def share_a_burst(but=None):
        eventually(lambda: len(descendants(master) - {but}) == 2)
        before = {pid: open_files(pid) for pid in descendants(master) - {but}}
        with ExitStack() as held:
            lines = [held.enter_context(socket.create_connection(address, 60)) for _ in range(100)]
            for line in lines:
                line.sendall(b"HEAD /static/site.css HTTP/1.1\r\nHost: test\r\n\r\n")
            assert all(line.recv(1000).startswith(b"HTTP/1.1 200") for line in lines)
            assert min(len(open_files(pid) - had) for pid, had in before.items()) > 20

    flags = "--port", "0", "--redis-url", settings.redis_url, "--web-processes", "2"
    with running("web", *flags) as server:
        address = "127.0.0.1", urlsplit(ready(server).url).port
        [master] = (pid for pid, parent in parents().items() if parent == server.process.pid)
        share_a_burst()
        os.kill(dead := min(descendants(master)), signal.SIGKILL)
        share_a_burst(but=dead)
        with pytest.raises(CannotStart, match="is in use"):
            listen(*address)


def test_a_roster_whose_upload_breaks_off_enters_nobody(server):
    roster = b"name\nAiko\nBen\nChiyo\n"
    framings = [
        b"Content-Length: %d\r\n\r\n%s" % (len(roster), roster[:-6]),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (len(roster), roster[:-6]),
    ]
    terms = {"game": "spokes", "play": "in_person", "format": {"type": "swiss", "rounds": 1}}
    with player_at(server) as api:
        path = f"/tournaments/{post(api, '/tournaments', name='Cup', **terms)['id']}/entrants"
        head = f"POST /api/v1{path}/import HTTP/1.1\r\nHost: test\r\nContent-Type: text/csv\r\n"
        head += f"Authorization: {api.headers['Authorization']}\r\n"
        for framing in framings:
            with socket.create_connection((api.base_url.host, api.base_url.port)) as line:
                line.sendall(head.encode() + framing)
                line.shutdown(socket.SHUT_WR)
                assert b"Only part of the request arrived" in line.makefile("rb").read()
        assert get(api, path)["entrants"] == []


def test_the_example_in_the_readme_places_a_bike(server):
    [example] = re.findall(r"```bash\n(.*?)```", README.read_text(), re.DOTALL)
    assert len(example.splitlines()) == 5
    with player_at(server) as api:
        script = example.replace("http://127.0.0.1:8000", server.url)
        said = subprocess.check_output(["bash", "-ec", script], env=os.environ | {"no_proxy": "*"})
        history = get(api, f"/games/{json.loads(said)['id']}/events")["events"]
    commands = [event["cause"]["command"]["type"] for event in history if "cause" in event]
    assert "place_bike" in commands
