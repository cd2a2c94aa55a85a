"""The real `velodrome` command, run as a user would run it."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.forked import Forked

VELODROME = [sys.executable, "-P", "-m", "workers"]
PATIENCE_SECONDS = 90  # the first start on a machine may fetch Redis

_READY = re.compile(r"Velodrome is ready at (http://\S+).*\n")


@dataclass
class Server:
    process: subprocess.Popen | Forked
    log: Path
    url: str = ""
    data_dir: Path | None = None

    @property
    def output(self):
        """All that it has printed so far, on either stream."""
        return self.log.read_text()


def environment(env=None):
    """Ours, without any Velodrome settings that the developer's shell holds."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("VELODROME_")}
    usual = {"VELODROME_RATE_LIMITS": "off", "VELODROME_WEB_PROCESSES": "1"}
    merged = inherited | usual | (env or {})
    if paths := [each["PYTHONPATH"] for each in (env or {}, inherited) if "PYTHONPATH" in each]:
        merged["PYTHONPATH"] = os.pathsep.join(paths)
    return merged


def launch(arguments, stdout, stderr, *, env=None, cwd=None, fresh=False):
    """Start a command that writes to these open files.

    In a test it is forked, unless it asks for a `fresh` interpreter or may import other code.
    """
    arguments = [*map(str, arguments)]
    if fresh or cwd or "PYTHONPATH" in (env or {}) or "PYTEST_CURRENT_TEST" not in os.environ:
        streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
        return subprocess.Popen([*VELODROME, *arguments], env=environment(env), cwd=cwd, **streams)
    return Forked(arguments, environment(env), stdout.name, stderr.name)


@contextmanager
def serving(data_dir, *flags, **how):
    """A whole server on a free port, ready for requests."""
    flags = ("--port", "0", "--data-dir", data_dir, *flags)
    with running("serve", *flags, **how) as server:
        server.data_dir = Path(data_dir)
        yield ready(server)


@contextmanager
def running(*arguments, quiet=False, **how):
    """Any command, in the background. It is stopped on the way out, unless it has ended."""
    # A file rather than a pipe, which would block the server once it was full.
    with tempfile.NamedTemporaryFile("ab", prefix="velodrome-", suffix=".log") as log:
        process = launch(arguments, log, log, **how)
        server = Server(process, Path(log.name))
        try:
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            if not quiet:
                print(server.output)  # pytest shows it with a failure


def ready(server):
    """Wait for the line that gives the server's address."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (line := _READY.search(server.output)):
        assert server.process.poll() is None, f"The server stopped:\n{server.output}"
        assert time.monotonic() < deadline, f"The server never got ready:\n{server.output}"
        time.sleep(0.05)
    server.url = line[1]
    return server
