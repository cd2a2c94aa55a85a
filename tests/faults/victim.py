"""A real `velodrome serve`, and the means to kill it. Only its own processes are ever signalled."""

import os
import signal
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.support.ports import spare_port
from tests.support.server import ready, running
from workers.jobs import CREWS
from workers.supervisor.data_folder import DataFolder

PATIENCE_SECONDS = 180  # without any progress

on_linux = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs Linux's /proc")


def wait_for(what, find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return found


class Victim(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.port = self.enter_context(spare_port())
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        try:
            ready(self.start())
        except BaseException:
            self.close()
            raise
        return self

    @property
    def redis_url(self):
        return DataFolder(self.folder).url

    def start(self):
        flags = "--port", self.port, "--data-dir", self.folder, "--pack-after", 0
        flags += "--backup-dir", self.folder / "backups", "--backup-every", 30, "--backup-keep", 2
        self.server = self.enter_context(running("serve", *flags))
        return self.server

    def processes(self, part):
        """The ids of one part's processes, such as "web" or "worker", once there is one."""
        return wait_for(part, lambda: [pid for pid in self._family() if _part(pid) == part])

    def kill(self, *pids):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_for("the killed to go", lambda: not _parents().keys() & pids)

    def kill_everything(self):
        self.kill(*self._family(), self.server.process.pid)
        self.server.process.wait()
        self.start()

    def _family(self):
        assert self.server.process.poll() is None, f"The server stopped:\n{self.server.output}"
        parents, family = _parents(), [self.server.process.pid]
        for pid in family:
            family += [child for child, parent in parents.items() if parent == pid]
        return family[1:]


def _parents():
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, ValueError):
            state, parent = stat.read_text(errors="replace").rpartition(")")[2].split()[:2]
            if state != "Z":
                found[int(stat.parent.name)] = int(parent)
    return found


def _part(pid):
    with suppress(OSError):
        name = Path(f"/proc/{pid}/comm").read_text().strip()
        if name in ("redis-server", "valkey-server"):
            return "redis"
        return "worker" if name in CREWS else name
    return None
