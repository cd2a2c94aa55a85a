"""Standing orders."""

import pytest

from domain.catalogue import GAMES
from domain.games.spokes.wheel import COLOURS
from service.features.drafts.orders import StandingOrders
from service.features.drafts.store import DraftStore
from service.features.games.store import Tables
from service.settings import Settings
from tests.domain.kanno.campaign import PASS, SOUTH, TADAYOSHI, TAKAUJI, bands, march_of
from tests.domain.spokes.racing import position
from tests.support.client import ok, refusal, to_move

CLOCK = {"initial": 600, "increment": 60, "cap": 3600}


@pytest.fixture
def settings(redis, redis_url, single_url):
    return Settings(redis_url, queue_url=single_url, rate_limits=False, private_webhooks=True)


@pytest.fixture
def chie(sign_up):
    return sign_up("Chie")


def ride(route, spoke):
    return {"type": "take_turn", "slot": 0, "spoke": spoke, "route": route.split()}


AWAY, ONTO_B2, TO_B2 = ride("a2 a3", "a2-a3"), ride("a2 b2", "a2-b2"), ride("b1 b2", "b1-b2")


def order(player, game, *commands, **more):
    return player.put(f"/games/{game['id']}/draft", {"commands": commands, "play": True} | more)


def send(player, game, *commands):
    body = {"expected_version": player.read(game)["version"], "commands": commands}
    return ok(player.submit(game, body))


def ordered(player, game):
    lines = player.read(game, "/history")["turns"]
    return [line["text"] for line in lines if line.get("standing_order")]


def called_off(player, game):
    draft = player.read(game, "/draft")
    assert not draft["play"]
    assert not ordered(player, game)
    return draft["reason"]


@pytest.fixture
def race(aiko, ben):
    """Aiko is to move from a2, and Ben waits on b1."""
    return aiko.open_game(ben, game="spokes", position=position("a2", "b1"), clock=CLOCK)


@pytest.fixture
def war(aiko, ben, chie):
    """Aiko is to move. Ben stands in Kyo and holds Tokai."""
    units = bands(SOUTH, "ise", 3) + bands(SOUTH, "koshin") + bands(TAKAUJI, "kyo", 3)
    units += bands(TAKAUJI, "geibi") + bands(TADAYOSHI, "dewa")
    given = {"units": units, "control": {"tokai": TAKAUJI}}
    return aiko.open_game(ben, chie, game="kanno", position=given)


def test_an_order_is_played_as_my_move_with_its_increment(race, aiko, ben, work):
    assert ok(order(ben, race, TO_B2))["play"]
    work()
    assert aiko.read(race)["version"] == race["version"]

    send(aiko, race, AWAY)
    work()

    game = ben.read(race)
    assert (game["waiting_for"], game["position"]["bikes"][1]["space"]) == ([0], "b2")
    assert game["clock"]["left"][1] == game["clock"]["left"][0] == 660
    causes = [event["cause"] for event in ben.read(race, "/events")["events"] if "cause" in event]
    assert causes[-1] == {"command": TO_B2, "by": ben.id, "seat": 1, "standing_order": True}
    [told] = ordered(ben, race)
    assert told.endswith("to b2. (By standing order.)")
    assert told in [line["text"] for line in ben.read(race, "/history", since="my_turn")["turns"]]
    assert refusal(ben.get(f"/games/{race['id']}/draft")) == (404, "not_found")
    copy = ok(aiko.post("/games/import", aiko.read(race, "/export")))
    assert (copy["imported"], len(ordered(aiko, copy))) == ("verified", 1)


def test_nobody_else_can_see_that_it_waits(race, aiko, ben, visitor, work):
    def looks():
        work()
        parts = "", "/events", "/history", "/export", "/timeline", "/draft"
        return [who.get(f"/games/{race['id']}{p}").text for who in (aiko, visitor) for p in parts]

    before = looks()
    ok(order(ben, race, TO_B2))
    assert looks() == before
    assert "standing order" not in aiko.page(f"/games/{race['id']}").text
    assert "Your standing order:" in ben.page(f"/games/{race['id']}").text


@pytest.mark.parametrize(
    ("commands", "code"),
    [
        ([ride("b1 b3", "b1-b2")], "route_broken"),
        ([{"type": "resign"}], "invalid_request"),
        ([TO_B2, TO_B2], "not_your_turn"),
    ],
)
def test_it_must_be_one_legal_turn_when_it_is_set(race, ben, commands, code):
    ok(order(ben, race, TO_B2))
    assert order(ben, race, *commands).json["code"] == code
    assert ben.read(race, "/draft")["commands"] == [TO_B2]


def test_a_ride_that_would_end_elsewhere_is_called_off_and_i_am_told_why(
    race, aiko, ben, hook, work
):
    ok(ben.patch("/me/notices", {"webhook_url": hook.url, "kinds": {"game_started": False}}))
    ok(order(ben, race, TO_B2))

    send(aiko, race, ONTO_B2)
    work()

    assert called_off(ben, race) == "It would end on b1, not on b2."
    [notice] = hook.notices()
    assert notice["kind"] == "your_turn"
    assert notice["text"].endswith("called off: It would end on b1, not on b2.")


def test_i_am_not_told_of_a_turn_that_my_order_took(race, aiko, ben, hook, work):
    ok(ben.patch("/me/notices", {"webhook_url": hook.url, "kinds": {"game_started": False}}))
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    work()
    assert (len(ordered(ben, race)), hook.notices()) == (1, [])


def test_a_ride_with_another_burst_is_called_off(aiko, ben, work):
    given = position("b2", {"space": "b1", "burst": True}, spokes={COLOURS[0]: ["b3-c4"]})
    race = aiko.open_game(ben, game="spokes", position=given)
    ok(order(ben, race, ride("b1 b2 b3", "b1-b2")))
    send(aiko, race, ride("b2 b3 c4", "b2-b3"))  # Ben no longer needs his burst to cross b2-b3.
    work()
    assert called_off(ben, race) == "It would end with a burst."


def test_an_order_that_was_called_off_stays_off(aiko, ben, chie, work):
    race = aiko.open_game(ben, chie, game="spokes", position=position("a2", "b1", "c9"))
    ok(order(ben, race, TO_B2))
    send(aiko, race, ONTO_B2)
    aiko.resign(race)  # Her bike leaves the track.
    work()
    assert called_off(ben, race) == "It would end on b1, not on b2."


@pytest.mark.parametrize("agreed", [True, False])
def test_a_takeback_cancels_it(race, aiko, ben, work, agreed):
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    ok(aiko.says(race, "request_takeback"))
    if agreed:
        ok(ben.says(race, "agree_takeback"))
        send(aiko, race, AWAY)
    work()
    assert "take" in called_off(ben, race)


def test_it_is_not_played_again_when_it_is_taken_back(race, aiko, ben, work):
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    work()
    ok(ben.says(race, "request_takeback"))
    ok(aiko.says(race, "agree_takeback"))
    work()
    assert (ben.read(race)["waiting_for"], len(ordered(ben, race))) == ([1], 1)


def test_two_workers_play_it_once(race, aiko, ben, velodrome, background):
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    seen = {race["id"]: velodrome[Tables].load(race["id"])}

    velodrome[StandingOrders].play(seen)
    send(aiko, race, ride("a3 a4", "a3-a4") | {"slot": 1})
    background[StandingOrders].play(seen)

    assert (ben.read(race)["waiting_for"], len(ordered(ben, race))) == ([1], 1)


def test_an_order_whose_game_moves_under_it_is_judged_again(aiko, ben, chie, velodrome):
    race = aiko.open_game(ben, chie, game="spokes", position=position("a2", "b1", "c9"))
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    seen = {race["id"]: velodrome[Tables].load(race["id"])}
    chie.resign(race)

    velodrome[StandingOrders].play(seen)

    assert len(ordered(ben, race)) == 1


def test_on_my_turn_it_is_played_at_once_and_a_repeat_is_stale(race, aiko):
    assert ok(order(aiko, race, AWAY, expected_version=race["version"]))["played"]
    again = order(aiko, race, AWAY, expected_version=race["version"])
    assert (refusal(again), len(ordered(aiko, race))) == ((409, "stale_version"), 1)


def test_it_means_what_it_did_on_the_board_that_i_saw(race, aiko, ben):
    moved = send(aiko, race, ONTO_B2)
    assert not ok(order(ben, race, TO_B2, expected_version=race["version"]))["played"]
    assert called_off(ben, race) == "It would end on b1, not on b2."
    for unseen in (race["version"] + 1, moved["version"] + 1):
        assert refusal(order(ben, race, TO_B2, expected_version=unseen)) == (409, "stale_version")


def test_workers_that_come_late_play_it_before_they_look_at_the_clock(race, aiko, ben, clock, work):
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    clock.advance(seconds=601)
    work("clocks")
    assert (len(ordered(ben, race)), ben.read(race)["seats"][1]["bot"]) == (1, None)


def test_a_player_for_whom_a_bot_stands_in_gives_no_order(race, aiko, clock, work):
    clock.advance(seconds=601)
    work("clocks", "bots")
    assert refusal(order(aiko, race, AWAY)) == (422, "not_your_turn")


GO = march_of("nobi", "takauji-kyo-1"), PASS


@pytest.mark.parametrize(
    ("march", "area"),
    [
        (march_of("kyo", "south-ise-1"), "Kyō"),
        (march_of("tokai", "south-koshin-1"), "Tōkai"),
        (march_of("nobi", "south-ise-1"), "Nōbi"),
    ],
    ids=["stand in", "hold", "march to"],
)
def test_a_go_is_called_off_when_an_enemy_enters_an_area_that_i(war, aiko, ben, work, march, area):
    ok(order(ben, war, *GO))
    send(aiko, war, march, PASS)
    work()
    assert f"Southern Court has entered {area}" in called_off(ben, war)


def test_passes_and_goes_follow_each_other_when_no_enemy_comes(war, aiko, ben, chie, work):
    ok(order(ben, war, *GO))
    ok(order(chie, war, PASS))
    send(aiko, war, march_of("nanki", "south-ise-1"), PASS)
    work()
    left = aiko.read(war)["position"]["marches_left"]
    assert (left, len(ordered(aiko, war))) == ({SOUTH: 4, TAKAUJI: 4, TADAYOSHI: 0}, 3)


def test_a_pass_lapses_with_its_phase(war, aiko, ben, chie, work):
    send(aiko, war, PASS)
    assert "lapses" in ok(order(aiko, war, PASS))["reason"]
    assert 'id="standing"' not in aiko.page(f"/games/{war['id']}?plan").text
    assert 'id="standing"' in chie.page(f"/games/{war['id']}?plan").text
    send(ben, war, PASS)
    send(chie, war, PASS)
    work()
    assert called_off(aiko, war) == "The phase for which you gave it has ended."


def test_an_order_that_leaves_my_go_unfinished_is_played_once_and_i_am_told(
    war, aiko, ben, hook, work
):
    ok(ben.patch("/me/notices", {"webhook_url": hook.url, "kinds": {"game_started": False}}))
    ok(order(ben, war, GO[0]))
    send(aiko, war, PASS)
    work()
    assert [notice["kind"] for notice in hook.notices()] == ["your_turn"]
    assert ok(order(ben, war, PASS))["played"]
    assert refusal(ben.get(f"/games/{war['id']}/draft")) == (404, "not_found")


def test_it_is_played_against_bots(aiko, work):
    given = {"units": bands(SOUTH, "saikai", 2) + bands(TAKAUJI, "dewa", 2), "to_move": TAKAUJI}
    war = aiko.open_game(game="kanno", bots=["easy", "easy"], position=given)
    ok(order(aiko, war, march_of("tsukushi", "south-saikai-1"), PASS))
    work()
    assert len(ordered(aiko, war)) == 2


@pytest.mark.parametrize("name", GAMES)
def test_every_game_takes_an_order(name, aiko, ben, chie, work):
    players = (aiko, ben, chie)[: max(2, min(GAMES[name].seats))]
    game = aiko.open_game(*players[1:], game=name)
    if GAMES[name].movers:
        game = aiko.move(game)
    seat = next(n for n in range(len(players)) if n not in game["waiting_for"])
    me = players[seat]
    assert 'id="standing"' in me.page(f"/games/{game['id']}?plan").text
    ok(order(me, game, me.read(game, "/choices", seat=seat)["choices"][-1]["command"]))

    while seat not in game["waiting_for"]:
        mover = to_move(game, *players)
        game = send(mover, game, PASS) if name == "kanno" else mover.move(game)
    work()

    assert len(ordered(me, game)) == 1


def test_a_package_refuses_an_order_that_could_not_be_legal(aiko, ben, work):
    game = aiko.open_game(ben, game="hex")
    place = [{"type": "place", "cell": cell} for cell in ("a1", "b2", "c3")]
    send(aiko, game, place[0])
    assert refusal(order(aiko, game, place[0])) == (422, "illegal_move")
    assert refusal(order(aiko, game, *place[1:])) == (422, "not_your_turn")
    ok(order(aiko, game, place[1]))
    send(ben, game, place[1])
    work()
    assert called_off(aiko, game) == "That move is not possible now."


def test_battles_wait_for_me_across_combats_that_passed_without_my_hand(aiko, ben, chie):
    # Nobody can retreat from an island without a general, so each combat has its battle.
    units = bands(SOUTH, "shikoku", 40) + bands(TAKAUJI, "shikoku", 40)
    units += bands(TAKAUJI, "dewa") + bands(TADAYOSHI, "tsukushi")
    war = aiko.open_game(ben, chie, game="kanno", position={"units": units})
    for _ in range(4):
        war = send(to_move(war, aiko, ben, chie), war, PASS)

    pages = [who.page(f"/games/{war['id']}").text for who in (aiko, chie)]

    assert [page.count('class="note battle"') for page in pages] == [2, 1]


def test_an_order_whose_request_dies_is_played_by_a_worker(race, aiko, no_follow_ups, work):
    work()
    with no_follow_ups():
        assert not ok(order(aiko, race, AWAY))["played"]
    work()
    assert len(ordered(aiko, race)) == 1


def test_an_order_that_comes_too_late_to_replace_another_is_stale(
    race, aiko, ben, work, monkeypatch
):
    ok(order(ben, race, TO_B2))
    put = DraftStore.put

    def put_after_the_turn(*arguments):
        send(aiko, race, AWAY)
        work()
        put(*arguments)

    monkeypatch.setattr(DraftStore, "put", put_after_the_turn)
    assert refusal(order(ben, race, ride("b1 c1", "b1-c1"))) == (409, "stale_version")
    assert len(ordered(ben, race)) == 1


def test_an_erased_players_order_is_not_played(race, aiko, ben, no_follow_ups, work):
    ok(order(ben, race, TO_B2))
    send(aiko, race, AWAY)
    with no_follow_ups():
        ok(ben.delete("/me"))
    work("notices")
    assert not ordered(aiko, race)


def test_on_a_shared_screen_an_order_is_not_offered_to_another_seat(aiko):
    units = bands(SOUTH, "ise") + bands(TAKAUJI, "kyo") + bands(TADAYOSHI, "dewa")
    war = aiko.open_game(game="kanno", hot_seat=True, position={"units": units})
    assert ok(order(aiko, war, PASS, seat=2))["seat"] == 2
    assert "Play my draft" not in aiko.page(f"/games/{war['id']}").text


def test_a_rider_who_has_lined_up_cannot_order_that_again(aiko, ben):
    race = ben.move(aiko.open_game(ben, game="spokes"))
    assert refusal(order(ben, race, aiko.legal_move(race)["command"])) == (422, "already_placed")


def test_a_bid_is_judged_against_the_bid_that_stands(aiko, ben, chie):
    game = aiko.open_game(ben, chie, game="liars_dice")
    send(aiko, game, {"type": "bid", "count": 3, "face": 3})
    assert order(chie, game, {"type": "bid", "count": 1, "face": 1}).json["code"] == "illegal_move"
    assert ok(order(chie, game, {"type": "bid", "count": 3, "face": 4}))["play"]
