import gzip
import json

from service.eventstore.views import ViewStore
from service.features.backup.rebuilder import Rebuilder
from service.features.backup.store import Dump
from service.storage import keys
from service.storage.database import FORMAT, Database
from service.storage.hashes import Hashes
from tests.support.client import play


def test_a_packed_game_is_restored_packed(aiko, ben, velodrome, work, back_up, restored, target):
    game = ben.resign(play(aiko.open_game(ben), aiko, ben, moves=4))
    work("views", "ratings")
    stream, events = f"game:{game['id']}", aiko.read(game, "/events")
    assert velodrome[ViewStore].pack(stream)

    there, visitor = restored(back_up())

    assert [target.exists(key(stream)) for key in (keys.log, keys.view, keys.pack)] == [0, 0, 1]
    assert visitor.read(game, "/events") == events
    assert [each["id"] for each in visitor.get("/archive").json["games"]] == [game["id"]]
    assert list(there[Rebuilder].verify(lambda _: None)) == []


def test_a_game_that_is_packed_in_the_middle_of_a_backup_is_whole(
    aiko, ben, velodrome, work, monkeypatch
):
    monkeypatch.setattr("service.features.backup.store.PAGE", 3)
    game = ben.resign(play(aiko.open_game(ben), aiko, ben, moves=4))
    work("views")
    pages = velodrome[Dump].pages([stream := f"game:{game['id']}"])
    whole = [entry for page in velodrome[Dump].pages([stream]) for entry in page.entries]

    first = next(pages)
    assert velodrome[ViewStore].pack(stream)

    assert [entry for page in (first, *pages) for entry in page.entries] == whole


def test_a_server_marks_an_older_store_so_that_the_release_refuses_it(velodrome, back_up):
    def format_in(file):
        with gzip.open(file) as lines:
            return json.loads(next(lines))["store_format"]

    velodrome[Hashes].put("server", {"format": "1"})
    assert format_in(back_up()) == 1

    velodrome[Database].upgrade()

    assert format_in(back_up()) == FORMAT == 3
