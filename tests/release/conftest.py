"""What the releases stored and promised. Their files are never made again to get a test to pass.

Each folder here is named after the commit that made its files. `facts.json` names what is in the
store, and `answers.json` is what the release answered to Aiko at the moment `now`.
"""

import json
import tarfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from service.features.backup.rebuilder import Rebuilder
from workers.cli.main import main
from workers.supervisor.data_folder import DataFolder

HERE = Path(__file__).parent
BACKUP, DATA_FOLDER = "club.backup", "data.tar.gz"


@pytest.fixture(
    params=sorted(each.parent for each in HERE.glob("*/facts.json")), ids=lambda each: each.name
)
def release(request):
    """The folder of each release."""
    return request.param


@pytest.fixture(
    params=sorted(
        str(each.relative_to(HERE))
        for name in (BACKUP, DATA_FOLDER)
        for each in HERE.glob(f"*/{name}")
    )
)
def stored(request):
    """Each backup and data folder. A test picks some by parametrizing this fixture indirectly."""
    return HERE / request.param


@pytest.fixture
def facts(stored):
    return json.loads(stored.with_name("facts.json").read_text("utf-8"))


@pytest.fixture
def data_dir(stored, tmp_path):
    """A copy of the release's data folder, for a test whose `stored` is one."""
    with tarfile.open(stored) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path = tmp_path / "data" / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return tmp_path / "data"


@pytest.fixture
def club_url(stored, redis, redis_url, monkeypatch, request):
    """The address of a Redis that runs on the data folder, or that holds the restored backup."""
    if stored.name == DATA_FOLDER:
        folder = DataFolder(request.getfixturevalue("data_dir"))
        with folder.own():
            yield folder.url
    else:
        monkeypatch.setattr("workers.cli.main.start_logging", lambda: None)
        result = CliRunner().invoke(main, ["restore", str(stored), "--redis-url", redis_url])
        assert result.exit_code == 0, result.output
        yield redis_url


@pytest.fixture
def settings(settings, request):
    """The club had a mail server. These tests run no deliveries, so nothing connects to it."""
    if "club_url" in request.fixturenames:
        settings = replace(settings, redis_url=request.getfixturevalue("club_url"))
    return replace(settings, smtp_url="smtp+plain://127.0.0.1:9", mail_from="club@example.org")


@pytest.fixture
def club(club_url, facts, clock, request):
    """The facts, with a client for each player, at the moment when the store was left."""
    clock.advance(milliseconds=facts["now"] - clock())
    visitor = request.getfixturevalue("visitor")
    players = {key: replace(visitor, **each) for key, each in facts["players"].items()}
    return SimpleNamespace(**facts | players, visitor=visitor)


@pytest.fixture
def upgraded(club, velodrome, work):
    """The club, once the workers have derived everything again. No time passes for its games."""
    velodrome[Rebuilder].renew(now=0)
    work("views", "flow", "follow-ups", "ratings")
    return club
