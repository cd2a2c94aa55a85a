from tests.support.boards import make_board
from tests.support.client import ok
from tests.support.work import work_until_idle


def test_boards_come_back_and_a_running_trial_goes_on(aiko, back_up, restored):
    board = make_board(aiko)
    trial = ok(aiko.post(f"/boards/{board['id']}/trials", {"games": 2}))
    key = ok(aiko.get("/me/push"))["key"]
    velodrome, visitor = restored(back_up())
    aiko = aiko.through(visitor.app)
    assert ok(aiko.get(f"/boards/{board['id']}")) == board
    assert board["id"] in [each["id"] for each in ok(aiko.get("/boards"))["boards"]]
    work_until_idle(velodrome)
    assert ok(aiko.get(f"/trials/{trial['id']}"))["status"] == "done"
    assert ok(aiko.get("/me/push"))["key"] == key
