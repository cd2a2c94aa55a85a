"""A store outlives a game's package."""

from contextlib import contextmanager

import httpx

from tests.support.boards import with_pig
from tests.support.remote import eventually, get, move, my_turn, post, velodrome
from tests.support.server import serving

CLOCK = {"initial": 3600, "increment": 60, "cap": 3600}


@contextmanager
def client(server, player=None):
    headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
    with httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False) as api:
        yield api


def test_its_games_are_kept_while_it_is_gone_and_go_on_when_it_is_back(tmp_path):
    pig, first, second = with_pig(tmp_path / "site"), tmp_path / "first", tmp_path / "second"
    with serving(first, env=pig) as server, client(server) as anybody:
        aiko, ben = (post(anybody, "/players", name=name) for name in ("Aiko", "Ben"))
        with client(server, aiko) as api, client(server, ben) as rival:
            rated = post(api, "/games", game="pig")
            rated = post(rival, f"/games/{rated['id']}/join")
            resign = {"expected_version": rated["version"], "command": {"type": "resign"}}
            post(api, f"/games/{rated['id']}/commands", **resign)
            post(rival, "/games", game="pig", hot_seat=True)
            game = post(api, "/games", game="pig", bots=["medium"], clock=CLOCK)
            game = my_turn(api, move(api, game))
            history = get(api, f"/games/{game['id']}/history")
            cup = {"name": "Cup", "play": "online", "format": {"type": "knockout"}}
            cup = post(api, "/tournaments", game="pig", **cup)

    backup = tmp_path / "club.backup"
    assert velodrome("backup", backup, "--data-dir", first).returncode == 0
    restored = velodrome("restore", backup, "--data-dir", second)
    assert restored.returncode == 0, restored.stderr
    missing = "The game pig is not installed. Its tables are kept until it is: 3."
    with serving(second) as server, client(server, aiko) as api, client(server, ben) as rival:
        assert missing in server.output
        assert missing in velodrome("status", "--data-dir", second).stdout
        assert api.get(f"/games/{game['id']}").json()["code"] == "game_missing"
        for page in ("/", "/lobby", "/tournaments", f"/tournaments/{cup['id']}", "/archive"):
            assert api.get(server.url + page).status_code == 200, page
        assert api.get(f"{server.url}/players/{aiko['id']}").status_code == 200
        assert "pig (not installed)" in api.get(f"{server.url}/").text
        assert "pig.rolled" in api.get("/me/export").text
        assert rival.delete("/me").status_code == 204
        assert post(api, "/games", game="spokes")

    with serving(second, env=pig) as server, client(server, aiko) as api:
        eventually(lambda: get(api, f"/games/{game['id']}/history") == history)
        assert move(api, my_turn(api, game))
        eventually(lambda: get(api, f"/players/{aiko['id']}/ratings")["ratings"])
