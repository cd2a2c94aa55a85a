from threading import Thread

import pytest

from tests.support.hook import Hook


@pytest.fixture
def hook():
    with Hook() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
