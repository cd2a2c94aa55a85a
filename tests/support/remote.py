"""Playing on a running server, and waiting for its processes."""

import secrets
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx

from tests.support.server import PATIENCE_SECONDS, launch


@contextmanager
def player_at(server):
    """An API client, signed up under a new name."""
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=20) as api:
        token = post(api, "/players", name=f"Rider {secrets.token_hex(4)}")["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        yield api


def post(api, path, **body):
    return api.post(path, json=body).raise_for_status().json()


def get(api, path):
    return api.get(path).raise_for_status().json()


def new_race(api, **terms):
    return post(api, "/games", game="spokes", seats=2, **terms)


def move(api, game):
    path = f"/games/{game['id']}"
    command = get(api, f"{path}/choices")["choices"][0]["command"]
    return post(api, f"{path}/commands", expected_version=game["version"], command=command)


def my_turn(api, game):
    """The game, once it waits for this player."""
    eventually(lambda: get(api, f"/games/{game['id']}")["your_turn"])
    return get(api, f"/games/{game['id']}")


def eventually(holds):
    deadline = time.monotonic() + 30
    while not (found := holds()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def velodrome(*arguments, **how):
    """Run a command to its end."""
    with NamedTemporaryFile("w+") as stdout, NamedTemporaryFile("w+") as stderr:
        process = launch(arguments, stdout, stderr, **how)
        try:
            code = process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
            process.wait()
        said = (Path(each.name).read_text() for each in (stdout, stderr))
        return subprocess.CompletedProcess(arguments, code, *said)
