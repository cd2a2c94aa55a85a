from dataclasses import replace

import pytest

from service.features.backup import archive
from service.features.backup.queries import Backup
from service.features.backup.schedule import Schedule, ScheduledBackups, backups_in
from service.features.status.queries import StatusQueries
from service.storage.health import Health
from service.storage.host import HostNotes

DAY = 86_400


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def backups(velodrome, clock, folder):
    velodrome[HostNotes].note(backup_every=DAY, backups_since=clock())
    return ScheduledBackups(
        Schedule(folder, DAY, 2), velodrome.inject(Backup), velodrome[HostNotes], clock
    )


def troubles(velodrome):
    return [
        t
        for t in velodrome[StatusQueries].status(velodrome[Health], "en").troubles
        if "backup" in t
    ]


def test_they_rotate_and_leave_other_files_alone(aiko, app, backups, folder, clock, restored):
    assert backups.seconds_until_due() == 0
    assert backups.back_up()
    (folder / "velodrome-before-the-upgrade.backup").write_text("mine")
    for _ in range(2):
        clock.advance(days=1)
        assert backups.back_up()
    began = clock()
    clock.advance(hours=18)

    assert sorted(each.name for each in folder.iterdir()) == [
        "velodrome-20300102T120000Z.backup",
        "velodrome-20300103T120000Z.backup",
        "velodrome-before-the-upgrade.backup",
    ]
    assert backups.seconds_until_due() == 6 * 3600
    metrics = dict(
        line.rsplit(" ", 1) for line in app.test_client().get("/metrics").text.splitlines()
    )
    assert float(metrics["velodrome_last_backup_timestamp_seconds"]) == began / 1000
    _, visitor = restored(folder / "velodrome-20300103T120000Z.backup")
    assert replace(aiko, app=visitor.app).get("/me").json["name"] == "Aiko"


def test_one_that_does_not_read_back_replaces_none(velodrome, backups, folder, clock, monkeypatch):
    for _ in range(2):
        backups.back_up()
        clock.advance(days=1)
    good, write = sorted(folder.iterdir()), archive.write
    assert troubles(velodrome) == []

    def badly(path, *parts):
        write(path, *parts)
        path.write_bytes(path.read_bytes()[:-12])

    with monkeypatch.context() as patch:
        patch.setattr(archive, "write", badly)
        assert not backups.back_up()
    clock.advance(hours=2)

    assert sorted(folder.iterdir()) == good
    failed, overdue = troubles(velodrome)
    assert failed.startswith("The last backup failed")
    assert "cut off" in failed
    assert overdue == "A backup is overdue."
    assert backups.back_up()
    assert troubles(velodrome) == []


def test_another_stores_backups_neither_count_nor_rotate(backups, folder, clock, redis, start):
    assert backups.back_up()
    [theirs] = folder.iterdir()
    redis.flushall()
    start()
    assert backups.seconds_until_due() == 0
    for _ in range(3):
        clock.advance(days=1)
        assert backups.back_up()
    assert (theirs.exists(), len([*folder.iterdir()])) == (True, 3)


def test_a_backup_does_not_fill_the_disk_that_redis_needs(velodrome, backups, clock, monkeypatch):
    assert backups.back_up()
    clock.advance(days=1)
    monkeypatch.setattr("service.features.backup.schedule.free_bytes", lambda _: 100)
    assert not backups.back_up()
    assert "too little room" in troubles(velodrome)[0]


def test_a_backup_made_under_a_wrong_date_rotates_out(velodrome, clock, tmp_path):
    schedule = Schedule(tmp_path, 86_400, 2)
    backups = ScheduledBackups(schedule, velodrome.inject(Backup), velodrome[HostNotes], clock)
    clock.advance(days=365)
    assert backups.back_up()
    [misdated] = tmp_path.glob("*.backup")
    clock.advance(days=-365)
    for kept in (True, False):
        clock.advance(days=1)
        assert backups.back_up()
        assert (misdated.exists(), backups_in(tmp_path, clock)[-1] == misdated) == (kept, False)
