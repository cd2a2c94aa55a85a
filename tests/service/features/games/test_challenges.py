from dataclasses import replace

import pytest

from service.app import create_app
from tests.support.client import ok, play, refusal
from tests.support.games import FOR_THREE

BLOCKED, TOO_OFTEN = (422, "blocked"), 429


@pytest.fixture
def chie(sign_up):
    return sign_up("Chie")


def challenge(host, *players, **terms):
    return host.post("/games", {"game": "spokes", "challenge": [p.id for p in players]} | terms)


def answer(player, game, verb, /, **body):
    return player.post(f"/games/{game['id']}/{verb}", body)


@pytest.mark.parametrize("name", FOR_THREE)
@pytest.mark.parametrize("visibility", ["public", "private"])
def test_seats_are_held_for_those_named(aiko, ben, chie, sign_up, work, name, visibility):
    game = ok(challenge(aiko, ben, game=name, challenge_names=[" chie"], visibility=visibility))
    work()
    assert (game["invited"], game["open_seats"]) == ([ben.id, chie.id], 0)
    [told] = ok(ben.get("/me/challenges"))["challenges"]
    assert (told["game"], told["from"]["name"], told["rematch"]) == (game["id"], "Aiko", False)
    stranger = answer(sign_up("Dai"), game, "join", invite=game.get("invite", "none"))
    assert refusal(stranger) == (403, "not_a_player")
    assert (
        game["id"]
        not in aiko.page("/lobby").text.partition('id="open"')[2].partition("</section>")[0]
    )

    ok(answer(ben, game, "join"))
    assert ok(answer(chie, game, "join"))["status"] == "active"
    work()
    assert ok(ben.get("/me/challenges"))["challenges"] == []


def test_a_seat_that_is_not_held_is_anybodys(aiko, ben, chie, sign_up):
    game = ok(challenge(aiko, ben, seats=3))
    ok(answer(chie, game, "join"))
    assert refusal(answer(sign_up("Dai"), game, "join")) == (403, "not_a_player")


@pytest.mark.parametrize("declined", [True, False])
def test_the_creator_gives_a_seat_to_another_to_anybody_or_to_a_bot(aiko, ben, chie, declined):
    another, anybody, bot = games = [ok(challenge(aiko, ben)) for _ in range(3)]
    for game in games if declined else ():
        assert ok(answer(ben, game, "decline"))["declined"] == [ben.id]
        assert refusal(answer(chie, game, "join")) == (403, "not_a_player")

    given = ok(answer(aiko, another, "challenges", name="Chie", instead_of=ben.id))
    assert (given["invited"], given["declined"]) == ([chie.id], [])
    assert refusal(answer(ben, another, "join")) == (403, "not_a_player")
    ok(aiko.delete(f"/games/{anybody['id']}/challenges/{ben.id}"))
    assert ok(answer(chie, anybody, "join"))["status"] == "active"
    assert ok(answer(aiko, bot, "bots", level="easy", instead_of=ben.id))["status"] == "active"


def test_a_seat_is_not_taken_from_one_who_has_just_accepted(aiko, ben, chie):
    game = ok(challenge(aiko, ben, chie))
    ok(answer(ben, game, "join"))
    late = answer(aiko, game, "bots", level="easy", instead_of=ben.id)
    assert refusal(late) == (422, "already_accepted")
    assert ok(answer(ben, game, "leave"))["declined"] == [ben.id]


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"challenge_names": ["Nobody"]}, "challenge_names"),
        ({"challenge_names": ["Aiko"]}, "challenge_names"),
        ({"challenge": ["0" * 16]}, "challenge"),
        ({"challenge_names": ["Ben", "Chie"], "seats": 2}, "challenge"),
    ],
)
def test_a_challenge_that_cannot_be_met_opens_no_game(aiko, ben, chie, work, terms, field):
    assert challenge(aiko, **terms).json["field"] == field
    work()
    assert ok(aiko.get("/me/games"))["games"] == []


def test_a_rematch_holds_no_seat_for_an_erased_player(aiko, ben, chie, work):
    game = ben.resign(chie.resign(aiko.open_game(ben, chie, rated=False)))
    ok(chie.delete("/me"))
    work()
    again = ok(answer(aiko, game, "rematch"))
    assert (again["invited"], again["open_seats"], again["casual"]) == ([ben.id], 1, True)


def test_a_casual_game_moves_no_rating(aiko, ben, work):
    for rated, count in ((False, 0), (True, 2)):
        ben.resign(play(aiko.open_game(ben, game="spokes", rated=rated), aiko, ben, moves=8))
        work()
        listed = [ok(aiko.get(f"/players/{each.id}/ratings"))["ratings"] for each in (aiko, ben)]
        assert sum(map(len, listed)) == count


def test_blocking_declines_and_then_refuses_every_way_in(aiko, ben, work):
    over, waiting = ben.resign(aiko.open_game(ben)), ok(challenge(ben, aiko))
    work()
    ok(aiko.put(f"/me/blocks/{ben.id}"))
    assert ben.read(waiting)["declined"] == [aiko.id]
    assert refusal(challenge(ben, aiko)) == BLOCKED
    assert refusal(answer(ben, waiting, "challenges", player=aiko.id)) == BLOCKED
    assert refusal(answer(ben, over, "rematch")) == BLOCKED
    assert refusal(answer(ben, aiko.open_game(), "join")) == BLOCKED
    assert ok(aiko.get("/me/opponents"))["players"] == []
    assert ben.id in str(ok(aiko.get("/me/export"))["personal"]["blocks"])

    ok(aiko.delete(f"/me/blocks/{ben.id}"))
    assert ok(answer(ben, over, "rematch"))["invited"] == [aiko.id]


def test_erasure_forgets_whom_I_blocked(aiko, ben, redis, work):
    ok(aiko.put(f"/me/blocks/{ben.id}"))
    assert list(redis.scan_iter("*blocks:*"))
    ok(aiko.delete("/me"))
    work()
    assert not list(redis.scan_iter("*blocks:*"))


def test_strangers_cannot_flood_a_player_but_an_opponent_can_still_ask(
    aiko, ben, sign_up, start, settings, work
):
    limited = create_app(start(replace(settings, rate_limits=True)))
    ben.resign(aiko.open_game(ben))
    work()

    def sent(stranger, to=aiko):
        game = stranger.open_game()
        tries = []
        for _ in range(6):
            tries.append(answer(stranger.through(limited), game, "challenges", player=to.id))
            ok(stranger.delete(f"/games/{game['id']}/challenges/{to.id}"))
        assert {each.status_code for each in tries} <= {200, TOO_OFTEN}
        return sum(each.status_code == 200 for each in tries)

    strangers = [sign_up(f"Stranger {n}") for n in range(7)]
    assert [sent(each) for each in strangers] == [5] * 6 + [0]
    assert sent(ben) == 6
    assert sent(strangers[0], sign_up("Robo", is_bot=True)) == 6


def test_a_retried_challenge_is_the_same_game(aiko, ben):
    body = {"game": "spokes", "challenge_names": ["Ben"]}
    first = ok(aiko.post("/games", body, key="once"))
    ok(ben.patch("/me", {"name": "Benjamin"}))
    assert ok(aiko.post("/games", body, key="once"))["id"] == first["id"]


def test_a_profile_has_results_by_game_and_my_record_against_them(aiko, ben, chie, clock, work):
    for loser in (ben, ben, aiko):
        loser.resign(aiko.open_game(ben, game="spokes"))
    clock.advance(seconds=1)
    ben.resign(ben.open_game(chie, game="spokes"))
    ben.resign(ben.open_game(game="spokes", bots=["easy"]))
    ben.resign(ben.open_game(chie, game="spokes", visibility="private"))
    work()
    spokes, kanno, *_ = ok(aiko.get(f"/players/{ben.id}/results"))["results"]
    assert spokes == {
        "game": "spokes",
        "people": {"played": 4, "won": 1},
        "bots": {"played": 1, "won": 0},
        "versus": {"ahead": 2, "level": 0, "behind": 1},
    }
    assert (kanno["people"]["played"], kanno["versus"]) == (0, None)
    assert "ahead 2, level 0, behind 1" in aiko.page(f"/players/{ben.id}").text
    assert [each["name"] for each in ok(ben.get("/me/opponents"))["players"]] == ["Chie", "Aiko"]


def test_a_game_that_began_with_challenges_is_exported_and_forked_without_them(aiko, ben, chie):
    game = ok(challenge(aiko, chie))
    ok(answer(chie, game, "decline"))
    ok(answer(aiko, game, "challenges", player=ben.id))
    game = ben.resign(play(ok(answer(ben, game, "join")), aiko, ben, moves=3))
    record = aiko.read(game, "/export")
    assert chie.name not in str(record)
    assert ok(chie.post("/games/import", record))["position"] == game["position"]
    assert ok(answer(aiko, game, "fork", version=game["version"] - 2))["invited"] == []
