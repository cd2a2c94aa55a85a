"""The service on a real Redis, which is empty at the start of each test that uses it."""

from contextlib import ExitStack, contextmanager
from functools import partial
from math import inf

import pytest

pytest.register_assert_rewrite("tests.support")

from service.app import create_app  # noqa: E402
from service.bootstrap import bootstrap  # noqa: E402
from service.settings import Settings  # noqa: E402
from service.storage.connection import connect  # noqa: E402
from tests.support.client import Client  # noqa: E402
from tests.support.clock import Clock  # noqa: E402
from tests.support.cluster import cluster  # noqa: E402
from tests.support.haste import make_haste  # noqa: E402
from tests.support.work import work_until_idle  # noqa: E402
from workers.supervisor.data_folder import DataFolder  # noqa: E402
from workers.supervisor.processes import cores  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--cluster", action="store_true", help="keep the store on a Redis Cluster")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two to spare, since a test is often waiting for the disk, a server or a browser."""
    return cores() + 2


def pytest_collection_finish():
    make_haste()


@pytest.fixture(scope="session")
def cluster_url(tmp_path_factory):
    """A real cluster of three nodes. Flush it before use."""
    with cluster(tmp_path_factory.mktemp("cluster")) as url:
        yield url


@pytest.fixture(scope="session")
def redis_url(request):
    return request.getfixturevalue("cluster_url" if request.config.option.cluster else "single_url")


@pytest.fixture(scope="session")
def single_url(tmp_path_factory):
    folder = DataFolder(tmp_path_factory.mktemp("redis"))
    with folder.own():
        yield folder.url


@pytest.fixture
def redis(redis_url):
    """A plain connection, for looking at what is stored or tampering with it."""
    with connect(redis_url) as connection:
        connection.flushall()
        yield connection


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings(redis, redis_url, single_url):
    """Override this in a test module to run the service with other settings."""
    if redis_url == single_url:
        return Settings(redis_url, rate_limits=False)
    with connect(single_url) as queue:
        queue.flushall()
    return Settings(redis_url, queue_url=single_url, rate_limits=False)


@pytest.fixture
def start(settings, clock):
    """Start one more Velodrome on the same Redis: a second process, or the first restarted."""
    with ExitStack() as started:

        def start(settings=settings):
            velodrome = bootstrap(settings, now=clock)
            velodrome.follow_ups.seconds = inf  # No test may depend on how fast the machine is.
            started.callback(velodrome.close)
            return velodrome

        yield start


@pytest.fixture
def velodrome(start):
    return start()


@pytest.fixture
def app(velodrome):
    return create_app(velodrome)


@pytest.fixture
def visitor(app):
    """A client of the API who has not signed up."""
    return Client(app)


@pytest.fixture
def sign_up(visitor):
    return visitor.sign_up


@pytest.fixture
def aiko(sign_up):
    return sign_up("Aiko")


@pytest.fixture
def ben(sign_up):
    return sign_up("Ben")


@pytest.fixture
def background(start):
    """The service of the process that does the background work."""
    return start()


@pytest.fixture
def work(background):
    """`work()` does all the background work that is due; `work("views")` only that queue's."""
    return partial(work_until_idle, background)


@pytest.fixture
def no_follow_ups(velodrome, monkeypatch):
    """In this block, a request stores its decision and does no more, as if it were then killed."""

    @contextmanager
    def killed():
        with monkeypatch.context() as patch:
            patch.setattr(velodrome.follow_ups, "hurry", lambda subject: None)
            yield

    return killed
