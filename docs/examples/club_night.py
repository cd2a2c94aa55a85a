"""Runs a club night of Catan, from a roster to the season's table.

    TOKEN=… club_night.py SERVER ROSTER.csv [SEASON]

The roster has the columns `name` and `external_id`. Each table's scores are typed in as it ends.
If the script is stopped, finish the evening in the console, whose address it prints.
"""

import json
import os
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

GAME = {"game": "other", "game_name": "Catan"}
ROUNDS = 2
if len(sys.argv) < 3 or "TOKEN" not in os.environ or not Path(sys.argv[2]).is_file():
    sys.exit(__doc__)
server, roster, *given = sys.argv[1:]
today = time.strftime("%Y-%m-%d")


def call(method, path, body=None):
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}"}
    try:
        with urlopen(Request(f"{server}/api/v1{path}", data, headers, method=method)) as answer:
            return json.load(answer) if "json" in answer.headers["Content-Type"] else answer.read()
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])


def ask_for_scores(table):
    while True:
        typed = input(f"Scores at table {table['number']}, in seat order: ").split()
        try:
            return dict(zip(table["entrants"], map(float, typed), strict=True))
        except ValueError:
            print(f"Give {len(table['entrants'])} numbers, with spaces between them.")


terms = {"name": "Catan season", "points": [10, 7, 5, 3, 2, 1]}
season = given[0] if given else call("POST", "/seasons", GAME | terms)["id"]
terms = {
    "name": f"Club night, {today}",
    "format": {"type": "swiss", "rounds": ROUNDS, "table_size": 4},
    "scoring": {"tiebreaks": ["score", "score_share"]},
}
night = "/tournaments/" + call("POST", "/tournaments", GAME | terms)["id"]
call("PUT", f"/seasons/{season}{night}")
call("POST", f"{night}/entrants/import", Path(roster).read_bytes())
seeded = call("POST", f"{night}/seeding", {"by": "season", "season": season})["entrants"]
name = {each["id"]: each["name"] for each in seeded}
print(f"Console: {server}{night}/console\nFor the projector: {server}{night}/display")

for number in range(1, ROUNDS + 1):
    tables = call("POST", f"{night}/rounds", {"number": number})["tables"]
    for table in tables:
        seated = ", ".join(name[each] for each in table["entrants"])
        print(f"Round {number}, table {table['number']}: {seated}")
    for table in tables:
        result = f"{night}/rounds/{number}/tables/{table['number']}/result"
        call("PUT", result, {"scores": ask_for_scores(table)})

Path(f"results-{today}.csv").write_bytes(call("GET", f"{night}/results.csv"))
print(f"\nSeason {season}, for your site: {server}/embed/seasons/{season}")
for row in call("GET", f"/seasons/{season}/standings")["standings"]:
    print(f"{row['rank']:>3} {row['name']:<20} {row['points']:g}")
