"""Run an installed `velodrome`, and ask for each kind of file that a package could leave out."""

import json
import re
import subprocess
import sys
import tempfile
import time
from threading import Timer
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE_SECONDS = 120


def fetch(url: str, body: object = None, token: str = "") -> str:
    headers = {"Accept-Language": "ja", "Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    print(f"  {url}", flush=True)
    request = Request(url, data, headers)  # noqa: S310 - our own server's address
    with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
        return str(answer.read().decode())


def check(url: str) -> None:
    home = fetch(f"{url}/")
    assert 'lang="ja"' in home, "The home page is not marked as Japanese."
    # Kana, because the language switch says 日本語 even on a page with no translations.
    assert re.search("[ぁ-ヶ]{3}", home), "The home page has no Japanese text."
    assert "{" in fetch(f"{url}/static/site.css"), "The style sheet is empty."
    for game in ("spokes", "hex"):  # One has a page of its own, and one the default.
        assert "compose" in fetch(f"{url}/static/games/{game}/composer.js")
        assert re.search("[ぁ-ヶ]{3}", fetch(f"{url}/rules/{game}").partition("rules-text")[2])

    scripts = re.findall(r'src="(/[^"]+)"', fetch(f"{url}/api/docs"))
    assert scripts, "The API's docs page loads no script from the server."
    for script in scripts:
        assert fetch(url + script), f"{script} is empty."

    api = f"{url}/api/v1"
    token = json.loads(fetch(f"{api}/players", {"name": "Aiko"}))["token"]
    game = json.loads(fetch(f"{api}/games", {"game": "spokes", "hot_seat": True}, token))
    assert "<svg" in fetch(f"{api}/games/{game['id']}/board.svg"), "The board is no picture."
    play_pig(api, token)


def play_pig(api: str, token: str) -> None:
    terms = {"name": "Cup", "game": "pig", "play": "online", "auto_rounds": True}
    terms_and_format = terms | {"format": {"type": "knockout", "table_size": 2}}
    made = json.loads(fetch(f"{api}/tournaments", terms_and_format, token))
    cup = f"{api}/tournaments/{made['id']}"
    for _ in range(2):
        fetch(f"{cup}/entrants", {"bot": "medium"}, token)
    fetch(f"{cup}/rounds", {"number": 1}, token)
    while json.loads(fetch(cup))["status"] != "finished":  # or until the watchdog ends the server
        time.sleep(2)
    ranks = [row["rank"] for row in json.loads(fetch(f"{cup}/standings"))["standings"]]
    assert ranks == [1, 2], f"The tournament of Pig ended with the ranks {ranks}."


def main(velodrome: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [velodrome, "serve", "--port", "0", "--data-dir", "data"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            watchdog = Timer(PATIENCE_SECONDS, server.kill)
            watchdog.start()
            try:
                assert server.stdout
                ready = re.search(r"ready at (http://\S+)", server.stdout.readline())
                assert ready, "The server never got ready."
                check(ready[1])
            finally:
                server.terminate()
                server.wait()
                watchdog.cancel()
    assert server.returncode == 0, f"The server ended with status {server.returncode}."


if __name__ == "__main__":
    main(sys.argv[1])
