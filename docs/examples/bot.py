"""Accepts every challenge, and plays all its games: BOT_TOKEN=… bot.py SERVER [TOURNAMENT]"""

import json
import os
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {os.environ['BOT_TOKEN']}"}
    return urlopen(Request(f"{sys.argv[1]}/api/v1{path}", data, headers), timeout=30)


def choose(position, choices):
    return choices[0]["command"]


def answer(event):
    path = f"/games/{event.get('game')}"
    if event["type"] == "challenged":
        call(f"{path}/join", {})
    elif event["type"] == "your_turn" and (game := json.load(call(path)))["your_turn"]:
        command = choose(game["position"], json.load(call(f"{path}/choices"))["choices"])
        call(f"{path}/commands", {"expected_version": game["version"], "command": command})


def attempt(act, *arguments):
    try:
        act(*arguments)
    except HTTPError as refusal:
        if refusal.code >= 429:  # the server is busy or down, so start over
            raise
        print(json.load(refusal)["detail"], file=sys.stderr)  # such as a game that has moved on


for tournament in sys.argv[2:]:
    attempt(call, f"/tournaments/{tournament}/entrants", {})
while True:
    try:
        for line in call("/me/stream"):  # it opens with all that waits, so nothing is missed
            if line.startswith(b"data:"):
                attempt(answer, json.loads(line[5:]))
    except (OSError, HTTPException) as error:
        print(f"{error}. Trying again.", file=sys.stderr)
    time.sleep(1)
