"""A backup on somebody's disk must restore in every later build. Never regenerate these files."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from service.features.backup.rebuilder import Rebuilder
from service.features.clocks.commands import Timekeeper
from service.features.clocks.queries import ClockQueries
from service.features.games.store import Tables
from service.storage.hashes import Hashes
from tests.support.client import as_far_as, ok, refusal
from tests.support.work import work_until_idle

FILE = Path(__file__).with_name("version_1.backup")
THEN = json.loads(FILE.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("target_url", ["spare_url", "cluster_url"], indirect=True)
def test_the_frozen_backup_opens_whole_and_play_goes_on(restored, clock):
    velodrome, visitor = restored(FILE)
    aiko = replace(visitor, token=THEN["token"])

    for path, answer in THEN["answers"].items():
        assert as_far_as(answer, ok(aiko.get(path))) == answer, path
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []
    ok(visitor.post("/sign-ins", {"name": "Aiko", "password": THEN["password"]}))
    assert refusal(visitor.post("/players", {"name": "aiko"})) == (409, "name_taken")
    repeat = ok(aiko.submit(THEN["solo"], THEN["request"], key="frozen"))
    assert repeat["version"] == THEN["solo"]["version"]
    private = THEN["private"]
    ok(visitor.sign_up("Dai").post(f"/games/{private['id']}/join", {"invite": private["invite"]}))

    clock.advance(days=30)
    velodrome[Timekeeper].beat()
    work_until_idle(velodrome)
    timed = velodrome[Tables].load(THEN["timed"])
    assert {str(s): ms for s, ms in velodrome[ClockQueries].time_left(timed).items()} == THEN[
        "left"
    ]
    assert aiko.read(THEN["with_bot"])["version"] > THEN["with_bot"]["version"]

    clock.advance(hours=2)
    velodrome[Hashes].put("pulse", {"at": str(clock())})
    work_until_idle(velodrome, "clocks")
    assert aiko.read({"id": THEN["timed"]})["version"] > timed.version
