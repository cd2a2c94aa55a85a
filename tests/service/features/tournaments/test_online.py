import pytest

from domain.tournament.commands import Draw
from domain.tournament.pairing.field import count_rematches
from service.features.games.commands import GameCommands
from service.features.tournaments.commands import TournamentCommands
from tests.support.client import ok, play_to_the_end, refusal
from tests.support.games import FOR_THREE_IN_TURN
from tests.support.tournaments import Event

CLOCK = {"initial": 3600, "increment": 60, "cap": 3600}
ONE_TABLE = {"type": "swiss", "rounds": 2, "table_size": 3}


@pytest.fixture
def field(sign_up):
    return lambda count: [sign_up(f"Rider {n}") for n in range(count)]


@pytest.fixture(params=FOR_THREE_IN_TURN)
def table(request, aiko, field):
    """An event with one game under way, and its players in seat order."""
    players = field(3)
    event = Event(aiko, ONE_TABLE, entrants=players, game=request.param, play="online", clock=CLOCK)
    round_ = event.draw(1)
    [only] = round_["tables"]
    return (
        event,
        round_,
        {"id": only["game"]},
        [players[event.ids.index(e)] for e in only["entrants"]],
    )


def test_sixteen_play_an_online_swiss_to_its_end(aiko, field, work):
    players = field(16)
    event = Event(aiko, entrants=players, play="online", auto_rounds=True, clock=CLOCK)
    event.draw(1)
    for number in (1, 2, 3):
        results = []
        for table in event.read(f"/rounds/{number}")["tables"]:
            game = aiko.read({"id": table["game"]})
            assert [s["player"]["id"] for s in game["seats"]] == [
                players[event.ids.index(e)].id for e in table["entrants"]
            ]
            assert game["clock"]["initial"] == 3600
            places = play_to_the_end(game, *players)["result"]["places"]
            results.append(dict(zip(table["entrants"], places, strict=True)))
        work()
        assert [table["places"] for table in event.read(f"/rounds/{number}")["tables"]] == results

    rounds = [[t["entrants"] for t in each["tables"]] for each in event.read("/rounds")["rounds"]]
    assert (event.read()["status"], count_rematches(rounds[:2])) == ("finished", 0)
    assert sum(row["points"] for row in event.standings().values()) == pytest.approx(16 * 3 * 5)


def test_a_worker_that_dies_halfway_leaves_no_game_missing_or_doubled(
    aiko, field, velodrome, redis, work, monkeypatch
):
    event = Event(aiko, entrants=field(12), play="online")
    tournament, open_game = event.created["id"], velodrome[GameCommands].handle

    def die_after_one(*arguments):
        open_game(*arguments)
        raise SystemExit

    monkeypatch.setattr(velodrome[GameCommands], "handle", die_after_one)
    with pytest.raises(SystemExit):
        velodrome[TournamentCommands].handle(tournament, Draw(1))
    work()

    stored = {key.decode().rpartition(":")[2] for key in redis.scan_iter("*:log:game:*")}
    assert stored == {table["game"] for table in event.read("/rounds/1")["tables"]}
    assert len(stored) == 3


def test_an_admin_pauses_and_extends_the_clocks(table, aiko, clock, work):
    event, _, game, _ = table
    clock.advance(minutes=10)
    ok(event.ask("POST", "/clocks", {"paused": True}))
    clock.advance(days=2)
    work()
    for _ in ("asked", "repeated"):
        ok(event.ask("POST", "/clocks", {"paused": False, "extend": 300, "table": 1}, key="k"))
    work()
    game = aiko.read(game)
    assert sorted(game["clock"]["left"]) == [3300, 3900, 3900]
    assert [each for each in game["clock"]["deadlines"] if each] == ["2030-01-03T13:05:00.000Z"]


def test_an_adjudication_and_its_correction_reach_the_game_and_its_record(table, aiko, work):
    event, round_, game, _ = table
    ok(event.report(round_, 1, [2, 1, 3], reason="Stuck"))
    work()
    assert aiko.read(game)["result"] == {
        "places": [2, 1, 3],
        "winners": [1],
        "reason": "adjudicated",
    }
    ok(event.report(round_, 1, [1, 2, 2], reason="Appeal"))
    work()
    imported = ok(aiko.post("/games/import", aiko.read(game, "/export")))
    assert (imported["imported"], imported["result"]["places"]) == ("verified", [1, 2, 2])
    assert aiko.app.test_client().get(f"/games/{game['id']}").status_code == 200


def test_a_substitute_takes_the_seat_and_the_disqualified_lose_theirs(table, ben, work):
    event, round_, game, players = table
    entrants = round_["tables"][0]["entrants"]
    event.do(entrants[0], "substitute", name="Ben")
    event.do(entrants[1], "disqualify")
    work()
    assert refusal(players[0].submit(game, ben.legal_move(game))) == (403, "not_a_player")
    ben.resign(game)
    work()
    assert event.read("/rounds/1")["tables"][0]["places"] == dict(
        zip(entrants, [2, 3, 1], strict=True)
    )
    assert ok(ben.post("/games/import", ben.read(game, "/export")))["imported"] == "verified"


def test_moves_made_before_a_substitution_keep_their_players_name(aiko, ben, field, work):
    players = field(3)
    event = Event(aiko, ONE_TABLE, entrants=players, play="online")
    [only] = event.draw(1)["tables"]
    mover = players[event.ids.index(only["entrants"][2])]
    game = mover.move({"id": only["game"]})
    event.do(only["entrants"][2], "substitute", name="Ben")
    work()
    for copy in (game, ok(ben.post("/games/import", ben.read(game, "/export")))):
        first, second = (line["text"] for line in ben.read(copy, "/history")["turns"])
        assert (first.startswith(mover.name), second) == (True, "Ben came in as a substitute.")


def test_a_player_erased_before_their_table_has_its_game_is_not_waited_for(
    aiko, field, velodrome, work, no_follow_ups
):
    players = field(3)
    event = Event(aiko, ONE_TABLE, entrants=players, play="online", clock=CLOCK)
    with no_follow_ups():
        t = velodrome[TournamentCommands].handle(event.created["id"], Draw(1))
    ok(players[1].delete("/me"))
    work()
    seats = aiko.read({"id": t.heat(1, 1).game})["seats"]
    assert [seat["player"]["id"] for seat in seats if seat["retired"]] == [players[1].id]


def test_an_erased_admin_steps_down_unless_they_are_the_last(aiko, ben, visitor):
    event = Event(aiko)
    ok(event.ask("POST", "/admins", {"player": ben.id}))
    ok(ben.delete("/me"))
    assert refusal(event.ask("DELETE", f"/admins/{aiko.id}"))[1] == "last_admin"
    ok(aiko.delete("/me"))
    assert [admin["id"] for admin in ok(visitor.get(event.path))["admins"]] == [aiko.id]


def test_an_erased_player_is_not_paired_again(table, work):
    event, _, _, players = table
    work()
    ok(players[0].delete("/me"))
    gone = [each for each in event.read("/entrants")["entrants"] if each["player"] == players[0].id]
    assert [(each["name"], each["status"]) for each in gone] == [("Former player", "dropped")]
