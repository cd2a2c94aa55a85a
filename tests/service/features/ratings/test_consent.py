"""A tournament's result is rated only for those who took part by an act of their own."""

import pytest

from domain.table import commands as c
from domain.tournament.commands import Strike
from service.features.accounts.commands import AccountCommands
from service.features.games.commands import GameCommands
from service.features.tournaments.commands import TournamentCommands
from tests.service.eventstore.test_views import rebuild, verify
from tests.service.features.ratings.test_ratings import leaders, stored
from tests.support.client import ok, to_move
from tests.support.tournaments import SWISS, Event

LEAGUE = {"type": "league", "rounds": 3, "table_size": 2}


def counted(reader):
    return {row["player"]["name"]: row["games"] for row in leaders(reader)}


def confirm(event, *players):
    entries = {each["player"]: each["id"] for each in event.read("/entrants")["entrants"]}
    for player in players:
        ok(event.ask("POST", f"/entrants/{entries[player.id]}/confirm", by=player))


def game_of(round_, reader):
    return reader.read({"id": round_["tables"][0]["game"]})


@pytest.fixture
def league(aiko, ben):
    """Aiko has entered herself and Ben, who knows nothing of it."""
    return Event(aiko, LEAGUE, entrants=[aiko, ben], play="online")


def test_a_stranger_who_is_entered_and_ruled_against_is_not_rated(league, aiko, ben, work):
    for number in (1, 2, 3):
        league.play(number)
    work()
    assert counted(aiko) == {}
    assert ok(aiko.get(f"/players/{ben.id}/ratings"))["ratings"] == []
    spokes, *_ = ok(aiko.get(f"/players/{ben.id}/results"))["results"]
    assert (spokes["people"]["played"], spokes["versus"]) == (0, None)

    confirm(league, ben)
    work()
    assert counted(aiko) == {"Aiko": 3, "Ben": 3}


def test_one_move_covers_the_whole_tournament(league, aiko, ben, velodrome, redis, work):
    league.play(1)
    game = game_of(league.draw(2), aiko)
    work()
    while to_move(game, aiko, ben) is aiko:
        game = aiko.move(game)
    work()
    assert counted(aiko) == {}

    ben.move(game)
    assert verify(velodrome) == []
    work()
    assert counted(aiko) == {"Aiko": 1, "Ben": 1}
    before = stored(redis)
    rebuild(velodrome)
    assert stored(redis) == before


def test_neither_a_stand_ins_move_nor_a_resignation_is_an_act(aiko, ben, clock, work):
    terms = {"play": "online", "clock": {"initial": 60, "increment": 1, "cap": 60}}
    event = Event(aiko, LEAGUE, entrants=[aiko, ben], **terms)
    game = game_of(event.draw(1), aiko)
    while to_move(game, aiko, ben) is aiko:
        game = aiko.move(game)
    clock.advance(seconds=61)
    work()
    assert any(line.get("stand_in") for line in aiko.read(game, "/history")["turns"])
    assert ben.resign(game)["status"] == "finished"
    work()
    assert counted(aiko) == {}


def test_a_table_is_rated_among_those_who_took_part(aiko, ben, sign_up, work):
    chie, dan = sign_up("Chie"), sign_up("Dan")
    event = Event(aiko, SWISS, entrants=[dan, ben], play="online", check_in=True)
    event.ids += [ok(event.ask("POST", "/entrants", by=chie))["id"]]
    ok(event.ask("POST", f"/entrants/{event.ids[1]}/check-in", by=ben))
    for entrant in event.ids:
        event.do(entrant, "check-in")
    event.play(1)
    work()
    assert [(r["player"]["name"], r["rating"]) for r in leaders(aiko)] == [
        ("Ben", 1138),
        ("Chie", 927),
    ]


@pytest.mark.parametrize("play", ["online", "in_person"])
def test_a_result_leaves_the_ratings_as_if_it_had_never_been(
    play, aiko, ben, velodrome, redis, clock, work
):
    ben.resign(aiko.open_game(ben, game="spokes"))
    work()
    before = stored(redis)
    clock.advance(minutes=1)
    event = Event(aiko, LEAGUE, entrants=[aiko, ben], play=play, rated=True)
    confirm(event, ben)
    round_ = event.play(1)
    work()
    rated = stored(redis)
    assert counted(aiko) == {"Aiko": 2, "Ben": 2}

    for struck, expected in ((True, before), (False, rated)):
        velodrome[TournamentCommands].handle(event.created["id"], Strike(struck))
        work()
        assert (stored(redis), verify(velodrome)) == (expected, [])

    absent = {"places": {event.ids[0]: 1}, "absent": [event.ids[1]], "reason": "Never came"}
    ok(event.ask("PUT", f"/rounds/{round_['number']}/tables/1/result", absent))
    work()
    assert (stored(redis), verify(velodrome)) == (before, [])


def test_a_struck_game_leaves_the_leaderboard(aiko, ben, velodrome, work):
    game = ben.resign(aiko.open_game(ben, game="spokes"))
    work()
    velodrome[GameCommands].handle(game["id"], c.Strike(True))
    work()
    assert (counted(aiko), aiko.read(game)["rated"], verify(velodrome)) == ({}, False, [])


def test_a_game_that_ends_as_its_round_is_withdrawn_is_called_off(
    league, aiko, ben, velodrome, no_follow_ups, work
):
    confirm(league, ben)
    game = game_of(league.draw(1), aiko)
    with no_follow_ups():  # The game ends between the admin's look and their write.
        ben.resign(game)
        work("ratings")
        assert counted(aiko) == {"Aiko": 1, "Ben": 1}
        ok(league.ask("DELETE", "/rounds/1", {"reason": "Wrong seats"}))
    work()
    assert (aiko.read(game)["status"], aiko.read(game)["result"]) == ("cancelled", None)
    assert (counted(aiko), ok(aiko.get("/archive"))["games"], verify(velodrome)) == ({}, [], [])
    assert ok(aiko.post("/games/import", aiko.read(game, "/export")))["imported"] == "verified"


def test_a_wrong_claim_is_undone_with_its_rating(aiko, ben, sign_up, work):
    event, chie = Event(aiko, LEAGUE, entrants=[aiko], rated=True), sign_up("Chie")
    event.ids.append(event.enter(name="B. Ito")["id"])
    event.play(1)
    claim, [link] = f"/entrants/{event.ids[1]}/claim", event.read("/claims")["links"]
    ok(event.ask("POST", claim, {"code": link["code"]}, by=ben))
    work()
    assert counted(aiko) == {"Aiko": 1, "Ben": 1}

    assert event.ask("DELETE", claim, by=chie).status_code == 403
    undone = ok(event.ask("DELETE", claim))
    work()
    assert (undone["name"], undone["player"], counted(aiko)) == ("B. Ito", None, {})
    assert event.ask("POST", claim, {"code": link["code"]}, by=ben).json["code"] == "invalid_link"

    [link] = event.read("/claims")["links"]
    ok(event.ask("POST", claim, {"code": link["code"]}, by=chie))
    work()
    assert counted(aiko) == {"Aiko": 1, "Chie": 1}
    assert ok(event.ask("DELETE", claim, by=chie))["player"] is None


def test_the_banned_leave_the_leaderboard(aiko, ben, velodrome, work):
    aiko.resign(aiko.open_game(ben, game="spokes"))
    work()
    velodrome[AccountCommands].ban(ben.id)
    assert [(row["rank"], row["player"]["name"]) for row in leaders(aiko)] == [(1, "Aiko")]
    assert ok(aiko.get(f"/players/{aiko.id}/ratings"))["ratings"][0]["rank"] == 1
    velodrome[AccountCommands].unban(ben.id)
    assert [row["player"]["name"] for row in leaders(aiko)] == ["Ben", "Aiko"]


@pytest.mark.parametrize("play", ["online", "in_person"])
def test_entering_an_unrated_event_is_no_consent_to_its_being_rated(play, aiko, ben, work):
    event = Event(aiko, LEAGUE, entrants=[aiko], play=play, rated=False)
    event.ids.append(ok(event.ask("POST", "/entrants", by=ben))["id"])
    ok(event.ask("PATCH", "", {"rated": True}))
    confirm(event, aiko)
    event.play(1)
    work()
    assert (counted(aiko), "Confirm my entry" in ben.page(event.path).text) == ({}, True)
    confirm(event, ben)
    work()
    assert counted(aiko) == {"Aiko": 1, "Ben": 1}


def test_nobody_is_rated_against_themselves(aiko, ben, work):
    event = Event(aiko, LEAGUE, entrants=2, rated=True)
    event.play(1)
    links = event.read("/claims")["links"]
    assert "will count for your rating" in ben.page(links[0]["url"]).text
    for link in links:
        ok(event.ask("POST", f"/entrants/{link['entrant']}/claim", {"code": link["code"]}, by=ben))
        event.do(link["entrant"], "substitute", name=f"After {link['name']}")
    work()
    assert counted(aiko) == {}
