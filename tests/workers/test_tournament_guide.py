import csv
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.server import serving

GUIDE = Path(__file__).parents[2] / "docs/organisers/tournaments.md"


def test_the_guide_runs_an_event_from_start_to_finish(tmp_path):
    commands = "\n".join(re.findall(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL))
    with serving(tmp_path) as server:
        script = commands.replace("http://127.0.0.1:8000", server.url)
        shell = ["bash", "-euo", "pipefail", "-c", script]
        said = subprocess.run(shell, capture_output=True, text=True, check=False)
    assert said.returncode == 0, said.stdout + said.stderr
    story, _, sheet = said.stdout.partition("\ufeff")
    assert story.endswith("their tables and results stay: 2.\nDead heat\nfinished\n")
    rows = list(csv.DictReader(sheet.splitlines()))
    assert sorted(row["name"] for row in rows) == ["Aiko", "Ben", "Chie", "Dai", "Emi", "Fumi"]
    assert sum(float(row["points"]) for row in rows) == pytest.approx(5 * (6 + 5))
