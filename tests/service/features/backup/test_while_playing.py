from concurrent.futures import ThreadPoolExecutor
from threading import Event as Flag

import pytest

from service.eventstore.streams import Streams
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import NAMES
from service.features.backup import store as dump
from service.features.notices.store import NoticeStore
from service.storage import keys
from service.storage.hashes import Hashes
from tests.support.client import ok, play_to_the_end
from tests.support.tournaments import Event
from tests.support.work import work_until_idle

ONE_TABLE = {"type": "swiss", "rounds": 2, "table_size": 2}


def after_the_tournaments(monkeypatch, action):
    """Do something at the worst moment: between the backup's two walks of the streams."""
    batches, walks = Streams.batches, []

    def watched(self, *arguments):
        walks.append(self)
        if len(walks) == 2:
            action()
        return batches(self, *arguments)

    monkeypatch.setattr(Streams, "batches", watched)


def test_a_backup_taken_while_people_play_ends_each_game_at_an_answer(
    sign_up, velodrome, back_up, restored, monkeypatch
):
    monkeypatch.setattr(dump, "PAGE", 2)  # so that pages end inside commands
    answered, playing, stop = {}, Flag(), Flag()

    def keep_playing(name):
        for n in range(1000):
            player = sign_up(f"{name} {n}")
            game = player.open_game(game="spokes", seats=2, hot_seat=True)
            versions = [game["version"]]
            answered[game["id"]] = player, versions
            versions.extend(player.move(game)["version"] for _ in range(6))
            playing.set()
            if stop.is_set():
                return

    with ThreadPoolExecutor() as threads:
        running = [threads.submit(keep_playing, name) for name in ("Aiko", "Ben")]
        try:
            assert playing.wait(60)
            before = {game: versions[-1] for game, (_, versions) in list(answered.items())}
            file = back_up()
        finally:
            stop.set()
    for each in running:
        each.result()
    again, visitor = restored(file)

    found = {name: again[Streams].read(name) for b in again[Streams].batches() for name in b}
    assert all(len(found[f"game:{game}"]) >= version for game, version in before.items())
    for stream, entries in found.items():
        player, versions = answered[stream.removeprefix("game:")]
        assert len(entries) in versions
        assert entries == velodrome[Streams].read(stream, 0, len(entries))
        assert ok(player.through(visitor.app).get("/me"))["name"] == player.name


def test_a_round_begun_during_the_backup_is_left_out_with_its_games(
    aiko, ben, back_up, restored, monkeypatch
):
    event = Event(aiko, ONE_TABLE, entrants=[aiko, ben], play="online")
    after_the_tournaments(monkeypatch, lambda: event.draw(1))
    again, _ = restored(back_up())
    assert event.read("/rounds/1")["tables"][0]["game"]
    assert [name for batch in again[Streams].batches() for name in batch] == [
        f"tournament:{event.created['id']}"
    ]


def test_a_game_that_ends_during_the_backup_still_reaches_its_tournament(
    aiko, ben, back_up, restored, monkeypatch
):
    event = Event(aiko, ONE_TABLE, entrants=[aiko, ben], play="online")
    game = aiko.read({"id": event.draw(1)["tables"][0]["game"]})
    after_the_tournaments(monkeypatch, lambda: play_to_the_end(ben.resign(game), aiko))
    again, visitor = restored(back_up())
    work_until_idle(again, "flow")
    places = ok(visitor.get(f"{event.path}/rounds/1"))["tables"][0]["places"]
    assert places == {event.ids[0]: 1, event.ids[1]: 2}


def test_the_names_agree_with_the_accounts_whoever_comes_or_goes(
    aiko, sign_up, back_up, restored, monkeypatch
):
    in_parts = dump._in_parts

    def late(name, fields):
        if name == NAMES:
            sign_up("Chie")
            ok(aiko.delete("/me"))
        return in_parts(name, fields)

    with monkeypatch.context() as patch:
        patch.setattr(dump, "_in_parts", late)
        file = back_up()
    again, visitor = restored(file)
    assert again[PlayerQueries].find("Aiko").id == aiko.id
    assert visitor.sign_up("Chie").token


def test_any_hash_is_kept_and_waiting_letters_fall_due(velodrome, clock, back_up, restored):
    large = {f"field {n}": f"値\n{n}" for n in range(1200)}
    velodrome[Hashes].put("not-yet-invented:data:1", large)
    velodrome[NoticeStore].post("outbox:1:mail", "game", 1, clock(), clock())
    again, _ = restored(back_up())
    assert again[Hashes].read("not-yet-invented:data:1") == large
    assert again.outbox.pending("deliveries") == ["outbox:1:mail"]


def test_a_backup_that_fails_leaves_the_last_one_as_it_was(aiko, redis, back_up):
    file = back_up()
    good = file.read_bytes()
    redis.set(keys.data("not a hash"), "")
    with pytest.raises(Exception, match="WRONGTYPE"):
        back_up()
    assert (file.read_bytes(), list(file.parent.iterdir())) == (good, [file])
    assert file.stat().st_mode & 0o777 == 0o600
