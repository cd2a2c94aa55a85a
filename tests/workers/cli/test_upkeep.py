"""`velodrome rebuild` and `velodrome verify`."""

from redis import Redis

from service.storage import keys
from tests.support.remote import eventually, move, new_race, player_at, velodrome
from tests.support.server import serving
from workers.supervisor.data_folder import DataFolder


def lose_view(folder, stream):
    with DataFolder(folder).visit() as url, Redis.from_url(url) as redis:
        eventually(lambda: redis.zscore(keys.due(keys.tag_of(stream), "views"), stream) is None)
        eventually(lambda: not redis.keys("rq:job:*"))  # A second job would write the view again.
        assert redis.delete(keys.view(stream))


def find_and_repair(folder, stream, env=None):
    found = velodrome("verify", "--data-dir", folder, env=env)
    assert found.returncode == 1
    assert f"{stream}: differs from its events" in found.stdout, found.stderr

    rebuilt = velodrome("rebuild", "--data-dir", folder, env=env)
    assert (rebuilt.returncode, rebuilt.stdout) == (0, "Rebuilt the views of 1 stream.\n")

    verified = velodrome("verify", "--data-dir", folder, env=env)
    assert verified.returncode == 0
    assert verified.stdout == "The views of 1 stream agree with their events.\n"


def test_a_lost_view_is_found_and_rebuilt_in_a_deep_folder_with_the_server_up_or_down(tmp_path):
    folder = tmp_path / ("deep" * 20) / ("deeper" * 20)  # too long a path for a Unix socket
    with serving(folder) as server, player_at(server) as api:
        game = move(api, new_race(api, hot_seat=True))
        stream = f"game:{game['id']}"
        lose_view(folder, stream)
        find_and_repair(folder, stream, env={"TMPDIR": str(tmp_path)})  # as from another login
        assert server.process.poll() is None

    lose_view(folder, stream)
    find_and_repair(folder, stream)
