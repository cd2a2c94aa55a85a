"""The peer: boardgame.io with its file storage, which never syncs."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.support.ports import spare_port

PEER = Path(__file__).parent / "peer"
WARM_UP_MATCHES = 64


def missing():
    """Why it can't be run, if it can't."""
    if not (shutil.which("node") and shutil.which("npm")):
        return "there is no Node on PATH"
    install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
    if (
        not (PEER / "node_modules").is_dir()
        and subprocess.run(install, cwd=PEER, check=False).returncode
    ):
        return "npm could not install it"
    return None


def moves_a_second(matches):
    """On a fresh server: after two minutes it rereads its files, and dies of a half-written one."""
    environment = os.environ | {"NODE_ENV": "production"}
    with (
        spare_port() as port,
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            ["node", "server.js", str(port), folder],
            cwd=PEER,
            env=environment,
            stdout=subprocess.DEVNULL,
        ) as server,
    ):

        def play(matches):
            load = ["node", "load.js", *map(str, (port, server.pid, matches, 32))]
            return json.loads(subprocess.check_output(load, cwd=PEER, timeout=100))["moves_per_s"]

        try:
            _wait_for(port)
            play(WARM_UP_MATCHES)
            return play(matches)
        finally:
            server.terminate()


def _wait_for(port):
    for _ in range(300):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise AssertionError("boardgame.io never started.")
