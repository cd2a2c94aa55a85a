"""`velodrome web` and `velodrome worker`, each alone on a Redis that they are given."""

from redis import Redis

from tests.support.remote import get, my_turn, new_race, player_at
from tests.support.server import ready, running
from workers.supervisor.data_folder import DataFolder


def test_a_bot_waits_for_a_worker_and_an_undurable_redis_gets_a_warning(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.own(), Redis.from_url(folder.url) as redis:
        redis.config_set("appendfsync", "everysec")
        with (
            running("web", "--port", 0, "--redis-url", folder.url) as web,
            player_at(ready(web)) as api,
        ):
            game = new_race(api, bots=["easy"])
            assert get(api, f"/games/{game['id']}")["waiting_for"] == [1]

            with running("worker", env={"VELODROME_REDIS_URL": folder.url}) as worker:
                assert my_turn(api, game)["version"] > game["version"]

                for part in (web, worker):
                    [warning] = [line for line in part.output.splitlines() if "WARNING" in line]
                    assert "appendfsync everysec, so answered moves can be lost" in warning

        assert (web.process.returncode, worker.process.returncode) == (0, 0)
        assert redis.ping()
