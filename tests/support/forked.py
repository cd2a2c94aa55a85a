"""The `velodrome` command in a process of its own, forked from one that has imported it already.

Importing takes most of a second, which is nearly all that a short command costs.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["workers.cli.main", __name__])


class Forked:
    """It has as much of `subprocess.Popen` as the tests use. Its output is appended to files."""

    def __init__(self, arguments, env, stdout, stderr):
        self.args = arguments
        self._process = _FORKS.Process(target=_run, args=(arguments, env, stdout, stderr))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, env, stdout, stderr):
    gc.freeze()  # A collection would copy every page that is shared with the parent.
    for number, (path, mode) in enumerate([(os.devnull, "rb"), (stdout, "ab"), (stderr, "ab")]):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    runpy.run_module("workers", run_name="__main__")
