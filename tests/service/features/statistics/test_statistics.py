import re

from service.features.backup.rebuilder import Rebuilder
from tests.support.boards import make_board
from tests.support.client import ok, play, to_move
from tests.support.tournaments import SWISS, Event


def stats(who, query=""):
    return ok(who.get(f"/stats/spokes?{query}"))


def test_finished_public_games_count_by_board_mode_and_seats(aiko, ben, velodrome, redis, work):
    board = make_board(aiko, visibility="public")["id"]
    ben.resign(play(aiko.open_game(ben), aiko, ben, moves=5))
    own = aiko.resign(aiko.open_game(ben, options={"board": board}))
    aiko.resign(aiko.open_game(options={"mode": "solo"}))
    aiko.resign(aiko.open_game(ben, visibility="private"))
    aiko.open_game(ben)
    ok(aiko.post(f"/games/{own['id']}/fork", {}))
    ok(aiko.post("/games/import", aiko.read(own, "/export")))
    work()

    queries = "board=&mode=&seats=", "board=classic", f"board={board}", "mode=solo", "seats=1"
    assert [stats(ben, each)["games"] for each in queries] == [2, 1, 1, 1, 1]
    assert stats(ben, "seats=3")["games"] == 0
    race = stats(ben, "board=classic&mode=standard&seats=2")
    assert [seat["win_rate"] for seat in race["seats"]] == [1, 0]
    assert (race["turns"]["median"], sum(race["heat"].values())) == (5, 3)
    assert 'class="heat"' in ben.page("/stats/spokes?board=classic").text

    before = stats(ben)
    redis.delete(*redis.keys("*:view:*"))
    assert stats(ben)["games"] == 0
    velodrome[Rebuilder].rebuild(lambda _: None)
    assert stats(ben) == before


def test_a_turn_that_was_taken_back_does_not_count(aiko, ben, work):
    game = play(aiko.open_game(ben), aiko, ben, moves=3)
    ok(aiko.says(game, "request_takeback"))
    aiko.resign(ok(ben.says(game, "agree_takeback")))
    work()
    assert (stats(ben)["turns"]["median"], stats(ben)["heat"]) == (2, {})
    assert aiko.read(game, "/timeline")["moves"] == [0, 1, 2, 3, 2, 2]


def test_a_move_is_a_whole_go_as_in_the_replay(aiko, ben, sign_up, work):
    three = aiko, ben, sign_up("Chie")
    game = aiko.open_game(*three[1:], game="kanno")
    for _ in range(3):
        mover = to_move(game, *three)
        game = ok(mover.says(mover.move(game), "pass"))
    aiko.resign(ben.resign(game))
    work("views")
    assert ok(ben.get("/stats/kanno"))["turns"]["median"] == 3
    assert aiko.read(game, "/timeline")["moves"][-1] == 3
    [stops] = re.findall(r'data-stops="(.*?)"', aiko.get(f"/games/{game['id']}/chart.svg").text)
    assert len(stops.split()) == 1 + 3


def test_a_corrected_result_counts_once_as_corrected(aiko, ben, work):
    cup = Event(aiko, SWISS | {"table_size": 2}, entrants=[aiko, ben], play="online")
    round_ = cup.draw(1)
    for places, rates in (([1, 2], [1, 0]), ([2, 1], [0, 1])):
        work()
        ok(cup.report(round_, 1, places, reason="A ruling"))
        work()
        assert [seat["win_rate"] for seat in stats(ben)["seats"]] == rates
