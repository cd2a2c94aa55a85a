from service.features.games.store import Tables
from tests.service.features.backup.test_while_playing import ONE_TABLE, after_the_tournaments
from tests.support.client import ok
from tests.support.tournaments import Event
from tests.support.work import work_until_idle


def test_a_round_withdrawn_during_the_backup_can_still_be_played_after_a_restore(
    aiko, ben, back_up, restored, monkeypatch
):
    event, games = Event(aiko, ONE_TABLE, entrants=[aiko, ben], play="online"), []

    def draw_again():
        event.ask("DELETE", "/rounds/1", {"reason": "Too early"})
        games.append(event.draw(1)["tables"][0]["game"])

    draw_again()
    draw_again()
    after_the_tournaments(monkeypatch, draw_again)
    again, visitor = restored(back_up())
    work_until_idle(again, "flow")

    assert ok(visitor.get(f"{event.path}/rounds/1"))["tables"][0]["game"] == games[1]
    assert [again[Tables].find(game).status for game in games[:2]] == ["cancelled", "active"]
    assert again[Tables].find(games[2]) is None
