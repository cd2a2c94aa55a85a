import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests.support.remote import eventually, get, move, player_at, post
from tests.support.server import environment, serving

BOT = Path(__file__).parents[2] / "docs/examples/bot.py"


@contextmanager
def bot_at(server, *tournaments):
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as api:
        robo = post(api, "/players", name="Robo", is_bot=True)
        api.headers["Authorization"] = f"Bearer {robo['token']}"
        token = post(api, "/me/tokens", name="bot", scopes=["play"])["token"]
    # -S leaves it nothing but the standard library.
    command = [sys.executable, "-I", "-S", BOT, server.url, *tournaments]
    with subprocess.Popen(command, env=environment({"BOT_TOKEN": token, "no_proxy": "*"})) as bot:
        try:
            yield robo["id"]
            assert bot.poll() is None
        finally:
            bot.kill()


def answers(api, games, times):
    """Play in each game until the bot has had so many commands stored there."""

    def commands_by_others(game):
        me, events = get(api, "/me")["id"], get(api, f"/games/{game}/events")["events"]
        causes = [each["cause"] for each in events if each.get("cause")]
        return sum(each["by"] not in (None, me) and each["seat"] is not None for each in causes)

    def play():
        for game in (get(api, f"/games/{each}") for each in games):
            if game["your_turn"]:
                move(api, game)
        return all(commands_by_others(game) >= times for game in games)

    eventually(play)


def test_the_bot_in_the_manual_plays_many_games_through_a_restart(tmp_path):
    with serving(tmp_path) as server, player_at(server) as api:
        final = {"type": "swiss", "rounds": 1, "table_size": 2}
        cup = post(api, "/tournaments", name="Cup", game="spokes", format=final)["id"]
        post(api, f"/tournaments/{cup}/entrants")
        with bot_at(server, cup) as robo:
            games = [
                post(api, "/games", game=name, challenge=[robo], bots=bots)["id"]
                for name, bots in (("spokes", []), ("spokes", ["easy"]), ("kanno", ["easy"]))
            ]
            eventually(lambda: get(api, f"/tournaments/{cup}")["entrant_count"] == 2)
            games.append(post(api, f"/tournaments/{cup}/rounds", number=1)["tables"][0]["game"])
            answers(api, games, 2)

            server.process.terminate()
            server.process.wait()
            with serving(tmp_path, "--port", urlsplit(server.url).port):
                games.append(post(api, "/games", game="spokes", challenge=[robo])["id"])
                answers(api, games, 4)
