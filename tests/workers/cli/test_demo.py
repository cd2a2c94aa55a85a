"""`velodrome demo`."""

import re

from service.bootstrap import bootstrap
from service.eventstore.streams import Streams
from service.features.accounts.sign_ins import SignInCommands
from service.features.backup.rebuilder import Rebuilder
from service.features.ratings.store import Ledgers
from service.features.tournaments.store import Tournaments
from service.settings import Settings
from tests.support.games import EXAMPLES
from tests.support.remote import velodrome
from workers.supervisor.data_folder import DataFolder


def test_the_demo_fills_a_new_folder_and_refuses_to_fill_it_again(tmp_path):
    with DataFolder(tmp_path).visit() as url:
        filled = velodrome("demo", "--data-dir", tmp_path)
        again = velodrome("demo", "--redis-url", url)

        assert filled.returncode == 0, filled.stderr
        service = bootstrap(Settings.from_environment(redis_url=url))
        password = re.search(r"Password +(\S+)", filled.stdout)[1]
        organiser, _ = service[SignInCommands].sign_in("Demo Organiser", password)
        cup = service[Tournaments].load(re.search(r"/tournaments/(\w+)", filled.stdout)[1])
        assert list(cup.admins) == [organiser.id]
        assert [each.complete for each in cup.rounds] == [True, False]
        rated = {game: len(each.leaders(0, 99)) for game, each in service[Ledgers].items()}
        assert rated == {"spokes": 8, "kanno": 3} | dict.fromkeys(EXAMPLES, 0)
        assert list(service[Rebuilder].verify(lambda _: None)) == []

        assert again.returncode == 1
        assert again.stderr == (
            "Error: This store has players or games already. Give the demo a new --data-dir.\n"
        )
        assert service[Streams].count() == 11
