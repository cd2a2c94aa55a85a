"""A data folder opens whichever Redis comes first on PATH."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from service.app import create_app
from service.bootstrap import bootstrap
from service.settings import Settings
from service.storage.connection import connect
from tests.support.client import Client
from tests.support.cluster import node, until
from tests.support.ports import spare_port
from tests.support.remote import get, player_at, velodrome
from tests.support.server import serving
from tests.support.work import work_until_idle
from workers.supervisor.data_folder import DataFolder
from workers.supervisor.redis_binary import redis_servers


@pytest.fixture(scope="module")
def old_first(tmp_path_factory):
    """An environment with Redis 7.0 first on PATH."""
    prefix = tmp_path_factory.mktemp("old") / "redis"
    fetch = [sys.executable, "-m", "workers.supervisor.fetch_redis", "redis-server 7.0.*", prefix]
    subprocess.run(fetch, check=True)
    return {"PATH": str(prefix / "bin")}


@pytest.fixture
def old_alone(old_first, tmp_path):
    """The same, with nowhere to find or keep another."""
    (tmp_path / "file").touch()
    return old_first | dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "file"))


@pytest.fixture
def newest(monkeypatch):
    monkeypatch.setenv("PATH", "")
    [fetched] = redis_servers()
    return fetched


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def game(folder, newest):
    """In a folder as 1.0.0 left it: a binary snapshot by the newest Redis, then commands."""
    with spare_port() as port, node(folder, port, aof_use_rdb_preamble="yes") as (_, redis):
        service = bootstrap(Settings(f"redis://127.0.0.1:{port}"))
        aiko = Client(create_app(service)).sign_up("Aiko")
        game = aiko.open_game(hot_seat=True)
        redis.bgrewriteaof()
        until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
        moved = aiko.move(game)
        service.close()
    return moved


def stored(folder):
    return {file.name: file.read_bytes() for file in folder.glob("appendonlydir/*")}


def test_a_newer_servers_folder_is_backed_up_and_is_then_portable(
    game, folder, old_first, old_alone, tmp_path
):
    ended = velodrome("backup", tmp_path / "backup", "--data-dir", folder, env=old_first)
    assert ended.returncode == 0, ended.stderr

    with serving(folder, env=old_alone) as server, player_at(server) as api:
        assert get(api, f"/games/{game['id']}")["position"] == game["position"]


def test_a_newer_server_later_on_path_will_do(game, folder, old_alone, newest):
    path = os.pathsep.join([old_alone["PATH"], str(Path(newest).parent)])
    ended = velodrome("rebuild", "--data-dir", folder, env=old_alone | {"PATH": path})
    assert ended.stdout == "Rebuilt the views of 1 stream.\n"


def test_with_no_server_that_reads_it_the_folder_is_untouched_and_its_writer_named(
    game, folder, old_alone
):
    before = stored(folder)
    [line] = velodrome("verify", "--data-dir", folder, env=old_alone).stderr.splitlines()
    assert "Can't handle RDB format version" in line
    assert re.search(r"written by Redis \d+\.\d+\.\d+:.* Install a newer redis-server", line)
    assert stored(folder) == before


def test_a_new_folder_stays_portable_through_a_rewrite_and_the_workers_jobs(
    folder, newest, old_alone
):
    with DataFolder(folder).visit() as url, connect(url) as redis:
        service = bootstrap(Settings(url))
        aiko = Client(create_app(service)).sign_up("Aiko")
        game = aiko.open_game(hot_seat=True)
        redis.bgrewriteaof()
        until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
        aiko.move(game)
        work_until_idle(service)
    ended = velodrome("verify", "--data-dir", folder, env=old_alone)
    assert ended.stdout == "The views of 1 stream agree with their events.\n", ended.stderr


def test_a_command_that_only_a_newer_server_knows_is_rewritten_too(
    folder, newest, old_first, old_alone
):
    with DataFolder(folder).visit() as url, connect(url) as redis:
        redis.hincrbyfloat("rq:worker:any", "total_working_time", 0.5)
    verify = "verify", "--data-dir", folder
    assert "Unknown command 'HSETEX'" in velodrome(*verify, env=old_alone).stderr
    assert [velodrome(*verify, env=env).returncode for env in (old_first, old_alone)] == [0, 0]


def test_a_damaged_folder_is_refused_in_redis_own_words(folder):
    with DataFolder(folder).own():
        [log] = folder.glob("appendonlydir/*.incr.aof")
    log.write_text("not a command\n")
    [line] = velodrome("verify", "--data-dir", folder).stderr.splitlines()
    assert "Bad file format reading the append only file" in line
