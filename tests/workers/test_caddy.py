"""The Caddyfile, run by a real Caddy in front of a real server."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.ports import spare_port
from tests.support.remote import eventually, move, new_race, post
from tests.support.server import serving

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
# A certificate of its own, and nothing that touches the rest of the machine.
OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    servers {
        protocols h1 h2
    }
"""


@contextmanager
def caddy(folder, port, upstream):
    (folder / "Caddyfile").write_text(OPTIONS + CADDYFILE.read_text().removeprefix("{"))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    env = os.environ | homes | {"DOMAIN": f"localhost:{port}", "UPSTREAM": upstream}
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=env) as process:
        try:
            root = folder / "caddy/pki/authorities/local/root.crt"
            eventually(lambda: root.exists() and root.stat().st_size)
            yield root
        finally:
            process.kill()


def answers(api):
    with suppress(httpx.TransportError):
        return api.get("/games").is_success


def test_a_race_is_streamed_over_tls_and_http2(tmp_path, capfd):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(
            "It needs Caddy on PATH"
        )
    with ExitStack() as stack:
        port = stack.enter_context(spare_port())
        site = f"https://localhost:{port}"
        server = stack.enter_context(serving(tmp_path / "data", "--public-url", site))
        root = stack.enter_context(caddy(tmp_path, port, server.url.removeprefix("http://")))
        trusted = ssl.create_default_context(cafile=root)
        api = stack.enter_context(
            httpx.Client(base_url=f"{site}/api/v1", verify=trusted, trust_env=False, timeout=20)
        )
        eventually(lambda: answers(api))
        api.headers["Authorization"] = f"Bearer {post(api, '/players', name='Aiko')['token']}"
        game = new_race(api, hot_seat=True)

        address = f"{site}/api/v1/games/{game['id']}/stream?after={game['version']}"
        watch = ["curl", "-siN", "--http2", "--noproxy", "*", "-m", "60", "--cacert", root, address]
        curl = stack.enter_context(subprocess.Popen(watch, stdout=subprocess.PIPE, text=True))
        stack.callback(curl.kill)
        assert curl.stdout.readline().startswith("HTTP/2 200")
        version = move(api, game)["version"]
        told = (json.loads(line[5:]) for line in curl.stdout if line.startswith("data:"))
        assert any(each["version"] == version for each in told)
        assert curl.poll() is None  # so it came as it happened, and not when the stream ended

        assert api.get(f"{site}/metrics").status_code == 403
        record = api.get(f"/games/{game['id']}/export").content
        assert api.post("/games/import", content=record.ljust(8 * 2**20)).status_code == 201

        server.process.terminate()
        server.process.wait(30)
        capfd.readouterr()
        assert api.get(f"{site}/reset/hunter2", headers={"Referer": "hunter2"}).status_code == 502
        logged = eventually(lambda: "502" in (text := capfd.readouterr().err) and text)
        assert "hunter2" not in logged
