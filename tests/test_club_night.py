"""The manual's club night, run as its reader would run it."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.server import serving

SCRIPT = Path(__file__).parents[1] / "docs/examples/club_night.py"
NAMES = ["Aiko", "Ben", "Chie", "Dai", "Emi", "Fumi", "Gen", "Hana"]
SCORES = "10 8 6 4\nten\n10 7 5 2\n9 10 3 2\n12 9 8 7\n"


def test_two_club_nights_add_up_to_a_season(tmp_path):
    rows = (f"{name},M{n}" for n, name in enumerate(NAMES))
    (tmp_path / "roster.csv").write_text("\n".join(["name,external_id", *rows]))
    with serving(tmp_path / "data") as server:
        token = httpx.post(f"{server.url}/api/v1/players", json={"name": "Host"}).json()["token"]

        def night(*season):
            command = [sys.executable, SCRIPT, server.url, "roster.csv", *season]
            how = {"cwd": tmp_path, "env": os.environ | {"TOKEN": token}, "input": SCORES}
            said = subprocess.run(command, **how, stdout=subprocess.PIPE, text=True, check=True)
            return said.stdout, re.findall(r"^ +\d+ (\w+) +(\d+)$", said.stdout, re.MULTILINE)

        said, first = night()
        again, second = night(re.search(r"Season (\w+)", said)[1])

    assert "Give 4 numbers" in said
    assert [int(points) for _, points in first] == [10, 7, 5, 3, 2, 1, 0, 0]
    assert sorted(name for name, _ in second) == NAMES
    assert sum(int(points) for _, points in second) == 2 * 28
    [leader_at] = re.findall(rf"Round 1, table (\d):.*{first[0][0]}", again)
    assert not re.search(rf"Round 1, table {leader_at}:.*{first[1][0]}", again)
    saved = max(tmp_path.glob("results-*.csv")).read_text("utf-8-sig")
    results = [*csv.DictReader(saved.splitlines())]
    assert len(results) == 16
    assert {(row["name"], row["external_id"]) for row in results} == {
        (name, f"M{n}") for n, name in enumerate(NAMES)
    }
