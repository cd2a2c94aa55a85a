import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from domain.catalogue import GAMES
from tests.support.server import serving

MANUAL = Path(__file__).parents[2] / "docs/programmers/writing-a-bot.md"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.mark.parametrize("name", GAMES)
def test_the_bot_in_the_manual_plays_a_game_to_its_end(server, name):
    manual = MANUAL.read_text(encoding="utf-8")
    [listing] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    [rivals] = re.findall(rf"python bot.py \S+ {name} (\d+)", manual)

    # -S leaves it nothing but the standard library.
    command = [sys.executable, "-I", "-S", "-c", listing, server.url, name, rivals]
    run = subprocess.run(command, check=False, capture_output=True, text=True, timeout=180)

    assert run.returncode == 0, run.stderr
    printed = json.loads(run.stdout)
    with urlopen(f"{server.url}/api/v1/games/{printed['id']}") as answer:
        game = json.load(answer)
    assert (game["game"], game["status"], game["result"]) == (name, "finished", printed["result"])
    assert not game["seats"][0]["retired"]
