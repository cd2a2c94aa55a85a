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

VELODROME = [sys.executable, "-P", "-m", "workers"]
PATIENCE_SECONDS = 90  # the first start on a machine may fetch Redis

_READY = re.compile(r"Velodrome is ready at (http://\S+).*\n")


@dataclass
class Server:
    process: subprocess.Popen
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
    return (
        inherited | {"VELODROME_RATE_LIMITS": "off", "VELODROME_WEB_PROCESSES": "1"} | (env or {})
    )


@contextmanager
def serving(data_dir, *flags, env=None, cwd=None, quiet=False):
    """A whole server on a free port, ready for requests."""
    flags = ("--port", "0", "--data-dir", data_dir, *flags)
    with running("serve", *flags, env=env, cwd=cwd, quiet=quiet) as server:
        server.data_dir = Path(data_dir)
        yield ready(server)


@contextmanager
def running(*arguments, env=None, cwd=None, quiet=False):
    """Any command, in the background. It is stopped on the way out, unless it has ended."""
    # A file rather than a pipe, which would block the server once it was full.
    with tempfile.NamedTemporaryFile("ab", prefix="velodrome-", suffix=".log") as log:
        process = subprocess.Popen(
            [*VELODROME, *map(str, arguments)],
            env=environment(env),
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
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
