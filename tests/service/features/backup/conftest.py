import pytest
from click.testing import CliRunner

from service.app import create_app
from service.bootstrap import bootstrap
from service.features.backup.queries import Backup
from service.settings import Settings
from service.storage.connection import connect
from tests.support.client import Client
from workers.cli.main import main
from workers.supervisor.data_folder import DataFolder


@pytest.fixture(scope="session")
def spare_url(tmp_path_factory):
    folder = DataFolder(tmp_path_factory.mktemp("spare"))
    with folder.own():
        yield folder.url


@pytest.fixture
def target_url(request, spare_url):
    return request.getfixturevalue(getattr(request, "param", "spare_url"))


@pytest.fixture
def target(target_url, spare_url):
    for url in (spare_url, target_url):
        with connect(url) as client:
            client.flushall()
    with connect(target_url) as client:
        yield client


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("workers.cli.main.start_logging", lambda: None)
    monkeypatch.delenv("VELODROME_REDIS_URL", raising=False)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def back_up(redis, redis_url, clock, tmp_path):
    def back_up(advance=lambda _: None):
        bootstrap(Settings(redis_url), open_store=False).inject(Backup)().write(
            tmp_path / "club.backup", clock(), advance
        )
        return tmp_path / "club.backup"

    return back_up


@pytest.fixture
def start_target(start, target_url, spare_url):
    return lambda: start(Settings(target_url, queue_url=spare_url, rate_limits=False))


@pytest.fixture
def restored(run, target, target_url, start_target):
    """Restore a file, and give the service that starts on it and a visitor to that."""

    def restored(file):
        result = run("restore", file, "--redis-url", target_url)
        assert result.exit_code == 0, (result.output, result.exception)
        velodrome = start_target()
        return velodrome, Client(create_app(velodrome))

    return restored
