"""A data folder that would open as empty or partial is refused, and left as it is."""

import os
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from service.settings import CannotStart
from service.storage.connection import single
from tests.support.remote import eventually, get, player_at, velodrome
from tests.support.server import serving
from workers.cli.main import main
from workers.supervisor.data_folder import DataFolder

MANIFEST = "appendonlydir/appendonly.aof.manifest"
BASE, INCREMENT = (
    "appendonlydir/appendonly.aof.2.base.aof",
    "appendonlydir/appendonly.aof.2.incr.aof",
)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A folder with one key in its base file, and two in the file of later changes."""
    folder = DataFolder(tmp_path_factory.mktemp("whole"))
    with folder.own(), single(folder.url) as redis:
        redis.set("old", 1)
        redis.bgrewriteaof()
        eventually(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
        redis.set("new", 1)
        redis.set("newest", 1)
        eventually(lambda: len([*folder.path.glob("appendonlydir/*")]) == 3)
    return folder.path


@pytest.fixture(params=["this release", "a bare copy"])
def folder(request, whole, tmp_path):
    """A bare copy has no note of sizes, as in a store of format 2, and no log or lock."""
    part = "" if request.param == "this release" else "appendonlydir"
    shutil.copytree(whole / part, tmp_path / "my data" / part)
    return tmp_path / "my data"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refusal_of(folder):
    before = contents(folder)
    with pytest.raises(CannotStart, match="is not whole") as refused, DataFolder(folder).own():
        pass
    assert contents(folder) == before
    return str(refused.value)


def keys_in(folder):
    with DataFolder(folder).visit() as url, single(url) as redis:
        return set(redis.keys())


@pytest.mark.parametrize("lines_left", [None, 0, 1])
def test_a_lost_manifest_is_repaired_by_the_command_that_is_given(folder, lines_left):
    lines = (folder / MANIFEST).read_text().splitlines(keepends=True)
    (folder / MANIFEST).unlink()
    if lines_left is not None:
        (folder / MANIFEST).write_text("".join(lines[:lines_left]))

    repair = refusal_of(folder).partition("To repair it, run: ")[2]

    subprocess.run(["sh", "-c", repair], check=True)
    assert keys_in(folder) == {b"old", b"new", b"newest"}


@pytest.mark.parametrize(
    "lost", [[BASE], [INCREMENT], [MANIFEST, BASE], [MANIFEST, INCREMENT], [BASE, INCREMENT]]
)
def test_lost_data_is_refused_with_no_repair_that_would_hide_it(folder, lost):
    for name in lost:
        (folder / name).unlink()
    assert refusal_of(folder).endswith("restore a backup.")


@pytest.mark.parametrize("emptied", [[BASE], [BASE, INCREMENT]])
def test_emptied_files_are_refused(folder, emptied):
    for name in emptied:
        os.truncate(folder / name, 0)
    assert "restore a backup" in refusal_of(folder)


def test_files_in_the_wrong_place_are_refused(folder):
    assert "belong in a folder named appendonlydir" in refusal_of(folder / "appendonlydir")


def test_a_file_that_is_cut_between_two_commands_is_told_of(whole, tmp_path, caplog):
    folder = shutil.copytree(whole, tmp_path / "data")
    os.truncate(folder / INCREMENT, (folder / INCREMENT).read_bytes().rindex(b"*3\r\n"))
    assert b"newest" not in keys_in(folder)
    assert "DATA MAY BE LOST" in caplog.text


def test_a_lost_store_comes_back_from_memory_or_from_the_backup_made_by_default(tmp_path):
    def succeeds(command, argument):
        arguments = [argument, "--data-dir", str(tmp_path)]
        return CliRunner().invoke(main.commands[command], arguments).exit_code == 0

    with serving(tmp_path, "--backup-every", 1) as server, player_at(server) as api:
        name, backups = get(api, "/me")["name"], server.output.count("Backed up to")
        shutil.rmtree(tmp_path / "appendonlydir")
        eventually(lambda: "Redis is writing it again" in server.output)
        eventually(lambda: not DataFolder(tmp_path).files.loss())
        eventually(lambda: server.output.count("Backed up to") >= backups + 2)
    assert succeeds("reset-password", name)

    shutil.rmtree(tmp_path / "appendonlydir")
    newest = refusal_of(tmp_path).partition("The newest backup is ")[2].removesuffix(".")
    elsewhere = "--data-dir", tmp_path / "unmounted", "--backup-dir", tmp_path / "backups"
    assert f"velodrome restore {newest}" in velodrome("serve", "--port", 0, *elsewhere).stderr

    assert succeeds("restore", newest)
    assert succeeds("reset-password", name)
