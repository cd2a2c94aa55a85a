from dataclasses import replace

import pytest

from domain.catalogue import GAMES
from domain.games.spokes.track import layouts
from domain.games.spokes.wheel import COLOURS
from domain.kit import Coach
from tests.domain.kanno.campaign import SOUTH, TADAYOSHI, TAKAUJI, bands
from tests.support.client import ok, refusal

# Slot 0 holds white, and all the track is sky but for a white lane along which to ride.
LANE = ["a2", "a3", "a4", "a5"]
SHORT_RIDE = {"type": "take_turn", "slot": 0, "spoke": "a1-a2", "route": ["a1", "a2"]}
LONG_RIDE = SHORT_RIDE | {"route": ["a1", *LANE]}


def race(player, *guests, **terms):
    spokes = dict.fromkeys(layouts()["classic"]["spokes"], "sky")
    spokes |= {"a2-a3": "white", "a3-a4": "white", "a4-a5": "white"}
    usual = {"crossings": 2, "wheel": COLOURS, "marker": 5}
    bikes = [usual | {"seat": seat, "space": space} for seat, space in enumerate(["a1", "c1"])]
    return player.open_game(*guests, seats=2, position={"spokes": spokes, "bikes": bikes}, **terms)


def execute(player, game, command, **more):
    body = {"expected_version": player.read(game)["version"], "command": command}
    return ok(player.submit(game, body | more))


def address(game, part):
    return f"/games/{game['id']}{part}"


def test_a_hint_is_thought_of_once_and_can_be_played(aiko, monkeypatch):
    game = race(aiko, bots=["easy"])
    hint = aiko.read(game, "/hint")
    monkeypatch.delattr("service.features.coaching.hints.live_move")
    assert aiko.read(game, "/hint") == hint

    execute(aiko, game, hint["command"])

    assert aiko.read(game, "/history")["turns"][0]["text"] == hint["text"]
    assert refusal(aiko.get(address(game, "/hint"))) == (422, "not_your_turn")


@pytest.mark.parametrize("part", ["/hint", "/hint.svg"])
def test_there_are_no_hints_against_people_nor_for_onlookers(aiko, ben, part):
    assert refusal(aiko.get(address(race(aiko, ben), part))) == (422, "no_hints")
    assert refusal(ben.get(address(race(aiko, hot_seat=True), part))) == (403, "not_a_player")


def test_everybody_gets_the_days_deal_once_and_the_solvers_line_wins_it(aiko, ben, clock):
    assert ok(aiko.get("/daily"))["attempt"] is None
    mine, his = ok(aiko.post("/daily")), ok(ben.post("/daily"))
    assert mine["position"] == his["position"]
    assert refusal(ben.get(address(mine, ""))) == (404, "not_found")
    assert ok(aiko.get("/daily"))["outcome"] is None

    ben.resign(his)
    assert ok(ben.post("/daily"))["status"] == "finished"
    lost = ok(ben.get("/daily"))["outcome"]
    solver = lost["solver"]
    assert (lost["won"], lost["used"]) == (False, 0)
    assert refusal(aiko.get(address(solver, ""))) == (404, "not_found")

    clock.advance(hours=12)
    events = ben.read(solver, "/events", invite=solver["invite"])["events"]
    for cause in (event.get("cause", {}) for event in events):
        if cause.get("seat") == 0:
            execute(aiko, mine, cause["command"])
    won = ok(aiko.get("/daily?date=2030-01-01"))["outcome"]
    swaps = sum(event["type"] == "spoke_swapped" for event in events)
    assert (won["won"], won["used"], solver["used"]) == (True, swaps, swaps)
    assert ok(aiko.post("/daily"))["position"]["spokes"] != his["position"]["spokes"]


def test_a_deal_that_the_solver_does_not_win_is_not_kept(aiko, monkeypatch):
    monkeypatch.setitem(
        GAMES, "spokes", replace(GAMES["spokes"], coach=Coach(solve=lambda race: None))
    )
    assert refusal(aiko.post("/daily")) == (422, "no_deal")
    assert ok(aiko.get("/daily"))["attempt"] is None


def test_a_daily_needs_a_game_with_a_solver_and_a_real_date(aiko):
    assert refusal(aiko.post("/daily", {"game": "kanno"})) == (400, "invalid_request")
    assert refusal(aiko.get("/daily?date=2030-02-30")) == (400, "invalid_request")


def test_a_fork_of_my_own_running_game_gives_no_hints_until_that_game_is_over(aiko, ben):
    game = fork = aiko.open_game(ben)
    for _ in ("a fork", "of a fork"):
        fork = ok(aiko.post(f"/games/{fork['id']}/fork"))
    assert refusal(aiko.get(f"/games/{fork['id']}/hint")) == (422, "no_hints")
    ben.resign(game)
    assert aiko.read(fork, "/hint")["command"]["type"] == "place_bike"


def test_a_hint_follows_on_from_planned_marches(aiko):
    units = bands(SOUTH, "ise", 2) + bands(TAKAUJI, "dewa")
    left = {SOUTH: 2, TAKAUJI: 0, TADAYOSHI: 0}
    given = {"units": units, "marches_left": left, "control": {"ise": SOUTH}, "phase": 2}
    war = aiko.open_game(game="kanno", bots=["easy", "easy"], position=given)
    path, first = f"/games/{war['id']}/hint", aiko.read(war, "/hint")["command"]

    hint = ok(aiko.post(path, {"commands": [first]}))

    assert (first["to"], hint["command"]["to"], hint["version"]) == ("kyo", "nanki", war["version"])
    assert not set(first["units"]) & set(hint["command"]["units"])
    assert aiko.read(war)["version"] == war["version"]
    for plan, code in [
        ([first, hint["command"]], "not_your_turn"),
        ([first, first], "already_moved"),
        ([{"type": "resign"}], "invalid_request"),
    ]:
        assert aiko.post(path, {"commands": plan}).json["code"] == code
