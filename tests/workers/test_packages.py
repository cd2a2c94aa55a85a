"""A store outlives a game's package."""

from contextlib import contextmanager

import httpx
import pytest

from tests.support.packages import with_a_copy, with_kamakura, with_pig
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


def second_edition(source):
    """Pig with a changed event and a changed state, as its author might publish it a year on."""
    rolled = """name="rolled", version=2):
    pips: int

    @classmethod
    def upcast(cls, version, data):
        return {"pips": data["die"]}
"""
    source = source.replace('name="rolled"):\n    die: int\n', rolled)
    return (
        source.replace("banked: tuple", "safe: tuple")
        .replace(".banked", ".safe")
        .replace("banked=tuple", "safe=tuple")
    )


@pytest.mark.parametrize(
    "edit",
    [
        second_edition,
        lambda s: s.replace("pig.pot + die", "pig.pot + 100 * die").replace(
            'name="pig",', 'name="pig", revision=2,'
        ),
    ],
)
def test_its_stored_games_follow_a_new_version_of_an_event_or_a_new_revision(tmp_path, edit):
    data = tmp_path / "data"
    with serving(data, env=with_pig(tmp_path / "old")) as server, client(server) as anybody:
        aiko = post(anybody, "/players", name="Aiko")
        with client(server, aiko) as api:
            game = post(api, "/games", game="pig", hot_seat=True)
            while not game["position"]["state"]["pot"]:
                game = move(api, game)
            path, pot = f"/games/{game['id']}", game["position"]["state"]["pot"]
            told = [turn["text"] for turn in get(api, f"{path}/history")["turns"]]
            eventually(lambda: get(api, "/me/games")["games"])

    pig = with_pig(tmp_path / "new", edit)
    with serving(data, env=pig) as server, client(server, aiko) as api:
        state = get(api, path)["position"]["state"]
        assert state["pot"] == (pot if "safe" in state else 100 * pot)
        move(api, game)
        assert [turn["text"] for turn in get(api, f"{path}/history")["turns"]][:-1] == told
        assert api.get(server.url + path).status_code == 200
        assert velodrome("verify", "--data-dir", data, env=pig).returncode == 0


def test_a_secret_stays_one_while_its_package_is_gone(tmp_path):
    data, bids = tmp_path / "data", with_a_copy(tmp_path / "site", "goofspiel", "bids")
    with serving(data, env=bids) as server, client(server) as anybody:
        aiko, ben = (post(anybody, "/players", name=name) for name in ("Aiko", "Ben"))
        with client(server, aiko) as api, client(server, ben) as rival:
            game = move(api, post(rival, f"/games/{post(api, '/games', game='bids')['id']}/join"))

    with serving(data) as server, client(server, ben) as rival:
        events = get(rival, "/me/export")["records"][game["id"]]["events"]
        assert [each["type"] for each in events[-3:]] == ["secret_move_made", "hidden", "hidden"]
        assert "cause" not in events[-3]


def test_a_missing_packages_modes_and_boards_break_no_page(tmp_path):
    def with_a_mode(source):
        return source.replace(
            "commands=[Bid],", 'commands=[Bid], modes={"duel": kit.Mode(msg("Duel"), [2])},'
        )

    data, _ = tmp_path / "data", with_kamakura(tmp_path / "site")
    both = with_a_copy(tmp_path / "site", "goofspiel", "bids", with_a_mode)
    with serving(data, env=both) as server, client(server) as anybody:
        aiko = post(anybody, "/players", name="Aiko")
        with client(server, aiko) as api:
            cup = {"name": "Cup", "play": "in_person", "format": {"type": "knockout"}}
            cup = f"/tournaments/{post(api, '/tournaments', game='bids', **cup)['id']}"
            board = {"name": "Mine", "data": get(api, "/boards/nihon")["data"]}
            board = f"/boards/{post(api, '/boards', game='kamakura', **board)['id']}"
            trial = f"/trials/{post(api, f'{board}/trials', games=1)['id']}"

    with serving(data) as server, client(server, aiko) as api:
        for path in (cup, f"{cup}/console", f"/api/v1{cup}/standings", "/workshop"):
            assert api.get(server.url + path).status_code == 200, path
        for path in (board, f"{board}/edit", f"/api/v1{board}", trial):
            assert api.get(server.url + path).status_code == 422, path
        assert len(get(api, "/me/export")["personal"]["boards"]) == 1
