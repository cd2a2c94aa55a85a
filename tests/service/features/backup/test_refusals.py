import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from threading import Event

import pytest

from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import PlayerQueries
from service.features.backup import commands as restoring
from service.features.backup.rebuilder import Rebuilder
from service.features.clocks.commands import Timekeeper
from service.settings import CannotStart
from service.storage import keys
from service.storage.database import FORMAT

FROZEN = Path(__file__).with_name("version_1.backup")
GOOD = FROZEN.read_bytes()
LINES = gzip.decompress(GOOD).splitlines(keepends=True)


def packed(lines):
    return gzip.compress(b"".join(lines))


def parts(lines):
    return sorted(json.dumps(json.loads(line), sort_keys=True) for line in lines[1:-1])


def rewritten(old, new):
    """With a checksum to match."""
    body = b"".join(LINES[:-1]).replace(old, new)
    return packed([body, b'{"type":"end","sha256":"%s"}\n' % sha256(body).hexdigest().encode()])


BAD = {
    "empty": (b"", "not a Velodrome backup"),
    "some other file": (b"name,seed\n", "not a Velodrome backup"),
    "cut in half": (GOOD[: len(GOOD) // 2], "cut off"),
    "a byte short": (GOOD[:-1], "cut off"),
    "cut at a line": (packed(LINES[:-1]), "cut off"),
    "a bit flipped": (GOOD[:900] + bytes([GOOD[900] ^ 1]) + GOOD[901:], "damaged"),
    "a line lost": (packed(LINES[:3] + LINES[4:]), "checksum"),
    "two in one": (GOOD + GOOD, "checksum"),
    "newer file": (rewritten(b'"velodrome_backup":1', b'"velodrome_backup":99'), "newer"),
    "newer store": (rewritten(b'"store_format":1', b'"store_format":99'), "newer"),
    "newer event": (rewritten(b'"v":"1"', b'"v":"99"'), "newer"),
}


@pytest.fixture(autouse=True)
def _brief_watch(monkeypatch):
    monkeypatch.setattr(restoring, "LONGEST_SILENCE", 100)


@pytest.fixture
def refused(run, target, target_url):
    def refused(file=FROZEN):
        before = set(target.keys()), target.hgetall(keys.data("server"))
        result = run("restore", file, "--redis-url", target_url)
        assert result.exit_code == 1
        assert (set(target.keys()), target.hgetall(keys.data("server"))) == before
        return result.output

    return refused


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_before_anything_is_written(case, refused, tmp_path):
    content, reason = BAD[case]
    (tmp_path / "bad").write_bytes(content)
    assert reason in refused(tmp_path / "bad").replace(str(tmp_path), "")


def test_a_target_with_one_account_is_refused(refused, start_target):
    start_target()[AccountCommands].sign_up("Aiko")
    assert "not empty" in refused()


def test_a_store_in_a_newer_format_is_neither_overwritten_nor_backed_up(
    refused, target, target_url, run, tmp_path
):
    target.hset(keys.data("server"), mapping={"format": FORMAT + 1, "secret": "00"})
    assert "newer Velodrome" in refused()
    assert "newer Velodrome" in run("backup", tmp_path / "b", "--redis-url", target_url).output
    assert not list(tmp_path.iterdir())


def test_an_unused_store_is_empty_once_its_server_has_stopped(
    refused, restored, start_target, target, clock, monkeypatch
):
    timekeeping, stop = start_target()[Timekeeper], Event()
    target.set("another program's", "kept")
    for _ in range(2):
        timekeeping.beat()
        clock.advance(hours=1)
    timekeeping.beat()

    def beat():
        while not stop.wait(0.02):
            clock.advance(milliseconds=20)
            timekeeping.beat()

    with ThreadPoolExecutor() as threads, monkeypatch.context() as patch:
        patch.setattr(restoring, "LONGEST_SILENCE", 60_000)
        threads.submit(beat)
        try:
            assert "is running" in refused()
        finally:
            stop.set()

    assert restored(FROZEN)[0][PlayerQueries].find("Aiko")
    assert target.get("another program's") == b"kept"


def test_an_interrupted_restore_never_opens_and_can_be_run_again(
    run, target, target_url, start_target, restored, monkeypatch, tmp_path
):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(restoring.Restorer, "_fill_outbox", interrupt)
        assert run("restore", FROZEN, "--redis-url", target_url).exit_code == 1
    assert target.exists(keys.data("names"))
    with pytest.raises(CannotStart):
        start_target()
    assert run("backup", tmp_path / "b", "--redis-url", target_url).exit_code == 1

    velodrome, _ = restored(FROZEN)
    assert velodrome[PlayerQueries].find("Aiko")
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []


def test_a_new_data_folder_gives_back_what_was_restored_into_it(run, tmp_path):
    folder, file = ("--data-dir", tmp_path / "data"), tmp_path / "again.backup"
    assert "Can't read" in run("restore", file, *folder).output
    assert run("restore", FROZEN, *folder).exit_code == 0
    assert "Can't write" in run("backup", tmp_path / "no" / "file", *folder).output
    assert run("backup", file, *folder).exit_code == 0
    lines = gzip.decompress(file.read_bytes()).splitlines(keepends=True)
    assert parts(lines) == parts(LINES)
