import pytest

from tests.support.client import ok


@pytest.fixture
def season(aiko):
    terms = {"name": "2030", "game": "spokes", "points": [5, 3, 1]}
    return f"/seasons/{ok(aiko.post('/seasons', terms))['id']}"
