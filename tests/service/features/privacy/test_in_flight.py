"""A request that was let in before a ban or an erasure leaves nothing behind it."""

import json
from contextvars import Context
from io import BytesIO

import pytest

from service.features.accounts.commands import AccountCommands
from service.features.boards.store import BoardStore
from tests.service.eventstore.test_views import verify
from tests.support.boards import ring
from tests.support.client import ok, refusal

BOARD = {"game": "spokes", "name": "Ben's", "data": ring(), "visibility": "public"}


class Arriving(BytesIO):
    """Something else happens while this body is being read."""

    def __init__(self, body, meanwhile):
        super().__init__(json.dumps(body).encode())
        self._meanwhile = meanwhile

    def read(self, *size):
        if not self.tell():
            Context().run(self._meanwhile)
        return super().read(*size)


@pytest.fixture
def overtaken(ben, background, work, monkeypatch):
    """Post as Ben, who is banned or erased, with all that follows, while the body arrives."""

    def post(path, body, by, *, slow=False):
        monkeypatch.setattr("service.http.routing.SLOW_SECONDS", -1 if slow else 3600)
        arriving = Arriving(body, lambda: (by(background[AccountCommands], ben.id), work()))
        return ben.post(path, input_stream=arriving, content_type="application/json")

    return post


@pytest.mark.parametrize("by", [AccountCommands.ban, AccountCommands.erase])
def test_a_slow_request_is_refused(by, overtaken):
    assert refusal(overtaken("/boards", BOARD, by, slow=True)) == (401, "unauthenticated")


@pytest.mark.parametrize("by", [AccountCommands.ban, AccountCommands.erase])
def test_a_seat_that_a_quick_one_took_is_given_up(by, overtaken, aiko, velodrome, clock, work):
    game = aiko.open_game(seats=2)
    assert ok(overtaken(f"/games/{game['id']}/join", {}, by))["status"] == "active"
    assert verify(velodrome) == []

    clock.advance(minutes=1)
    work()

    assert aiko.read(game)["status"] == "finished"


def test_the_words_that_a_quick_one_stored_are_erased(overtaken, aiko, velodrome, clock, work):
    board = ok(overtaken("/boards", BOARD, AccountCommands.erase))["id"]

    clock.advance(minutes=1)
    work()

    assert aiko.get(f"/boards/{board}").status_code == 404
    assert velodrome[BoardStore].names([board]) == [None]
    assert verify(velodrome) == []
