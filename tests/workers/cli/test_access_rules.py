"""A host's own Redis, with an ACL."""

import re
from pathlib import Path

import pytest

from service.app import create_app
from service.settings import Settings
from tests.support.client import Client, ok
from tests.support.cluster import node
from tests.support.ports import spare_port
from tests.support.remote import eventually, move, my_turn, new_race, player_at, velodrome
from tests.support.server import serving

MANUAL = Path(__file__).parents[3] / "docs/hosts/operations.md"
[DOCUMENTED] = re.findall(r"ACL SETUSER velodrome on >PASSWORD (.*)", MANUAL.read_text())


@pytest.fixture
def admin(tmp_path):
    with spare_port() as port, node(tmp_path / "redis", port) as (_, client):
        client.address = f"127.0.0.1:{port}"
        yield client


@pytest.fixture
def allow(admin):
    """Add to the user's rules. Returns its URL."""

    def allow(rules):
        admin.execute_command("ACL SETUSER", "velodrome", "on", ">secret", *rules.split())
        return f"redis://velodrome:secret@{admin.address}"

    return allow


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("~* +@all", "PUBLISH, SUBSCRIBE on the channel velodrome:moved"),
        ("~* &* +@all -xadd", "use XADD on the keys velodrome:*"),
        ("~velodrome:* &* +@all", "on the keys rq:*"),
        ("~* &* +@all -@scripting", "use EVAL"),
        ("~* &* +@all -@dangerous", "'info' command"),
    ],
)
def test_what_is_denied_is_named_before_anything_is_stored(rules, named, allow, admin):
    ended = velodrome("serve", "--port", 0, "--redis-url", allow(rules))
    [line] = ended.stderr.splitlines()
    assert (ended.returncode, admin.dbsize()) == (1, 0)
    assert "Redis's ACL" in line
    assert named in line


def test_the_documented_rules_are_enough_even_without_config(allow, admin, tmp_path):
    store = "--redis-url", allow(f"{DOCUMENTED} -config|get -bgrewriteaof")
    with serving(tmp_path, *store) as server, player_at(server) as api:
        my_turn(api, move(api, my_turn(api, new_race(api, bots=["easy"]))))
        eventually(lambda: velodrome("status", *store).returncode == 0)
        assert "Redis won't show appendfsync. Check that it is always." in server.output
        assert velodrome("backup", tmp_path / "backup", *store).returncode == 0
        assert {each["object"] for each in admin.acl_log()} == {"config|get"}


def test_without_config_status_still_finds_what_info_shows(allow, admin):
    admin.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    said = velodrome("status", "--redis-url", allow("~* &* +@all -config")).stdout
    assert "Redis has appendonly no" in said
    assert "Redis has maxmemory-policy allkeys-lru" in said


def test_a_channel_taken_away_later_fails_no_stored_move_and_shows_in_status(allow, start):
    url = allow(DOCUMENTED)
    aiko = Client(create_app(start(Settings(url)))).sign_up("Aiko")
    game = aiko.open_game(hot_seat=True)
    allow("resetchannels")
    assert ok(aiko.submit(game, aiko.legal_move(game)))["version"] > game["version"]
    assert "PUBLISH, SUBSCRIBE" in velodrome("status", "--redis-url", url).stdout
