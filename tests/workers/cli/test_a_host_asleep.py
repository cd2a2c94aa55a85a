"""What a server does, and says, when its host is not looking."""

import os
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from service.storage import keys
from service.storage.connection import connect
from tests.support.remote import eventually, get, move, new_race, player_at, post, velodrome
from tests.support.server import serving
from workers.supervisor.data_folder import DataFolder


def test_it_backs_up_packs_and_tells_the_commands_its_address(tmp_path):
    data, backups = ("--data-dir", tmp_path / "data"), tmp_path / "backups"
    flags = "--backup-dir", backups, "--backup-every", 1, "--backup-keep", 2, "--pack-after", 0
    flags += "--public-url", "https://games.example.org"
    with serving(data[1], *flags) as server, player_at(server) as api:
        game = new_race(api, hot_seat=True)
        resign = {"expected_version": game["version"], "command": {"type": "resign"}}
        post(api, f"/games/{game['id']}/commands", **resign)
        with connect(DataFolder(data[1]).url) as redis:
            eventually(lambda: redis.exists(keys.pack(f"game:{game['id']}")))
        eventually(lambda: server.output.count("Backed up to") >= 3)

        said = velodrome("add-moderator", get(api, "/me")["name"], *data).stdout
        assert said.endswith("https://games.example.org/moderation\n")
        assert get(api, "/moderation/status")["last_backup"]
    assert len([*backups.glob("*.backup")]) in (2, 3)  # it may have stopped as it rotated


def test_a_truncated_file_is_told_of_until_the_host_has_seen_it(tmp_path):
    with DataFolder(tmp_path).own():
        for name in ("Aiko", "Ben"):
            assert velodrome("add-player", name, "--data-dir", tmp_path).returncode == 0
    [file] = tmp_path.glob("appendonlydir/*.incr.aof")
    os.truncate(file, file.stat().st_size - 7)

    with serving(tmp_path) as server:
        assert "DATA MAY BE LOST" in server.output

    assert "append-only file truncated" in velodrome("status", "--data-dir", tmp_path).stdout
    after = velodrome("status", "--acknowledge", "--data-dir", tmp_path).stdout
    assert "Streams" in after
    assert "truncated" not in after

    file.write_bytes(file.read_bytes().replace(b"*", b"?", 20))
    refused = velodrome("status", "--data-dir", tmp_path)
    assert refused.returncode == 1
    assert "is damaged" in refused.stderr
    assert "docs/hosts/faults.md" in refused.stderr


@contextmanager
def small_disk(folder):
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("It needs the right to mount a small disk")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_is_named_and_play_goes_on_when_there_is_room(tmp_path):
    with small_disk(tmp_path), serving(tmp_path / "data") as server, player_at(server) as api:
        game = new_race(api, hot_seat=True)
        with pytest.raises(OSError, match="No space"):
            (tmp_path / "filler").write_bytes(bytes(9 * 2**20))
        eventually(lambda: api.post("/games", json={"game": "spokes"}).status_code == 503)
        eventually(lambda: "The disk is full" in server.output)

        status = velodrome("status", "--data-dir", tmp_path / "data")
        assert (status.returncode, "The disk is full" in status.stderr) == (1, True)
        assert "Restarting" not in server.output

        (tmp_path / "filler").unlink()
        eventually(lambda: api.get("/me").is_success)
        assert move(api, game)["version"] > game["version"]


def test_a_stalled_upload_is_answered_and_let_go(tmp_path):
    with serving(tmp_path) as server, socket.socket() as line:
        line.settimeout(60)
        line.connect(("127.0.0.1", urlsplit(server.url).port))
        line.sendall(b"POST /api/v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{")
        answer = b"".join(iter(lambda: line.recv(4096), b""))  # until the server hangs up

    assert answer.startswith(b"HTTP/1.1 400")
    assert b"Only part of the request arrived" in answer
