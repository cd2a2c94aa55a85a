"""Ratings follow the results, in whatever order those arrive, and can be checked and rebuilt."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from random import Random
from statistics import mean

import pytest
from msgspec import msgpack
from msgspec.structs import replace
from openskill.models import BradleyTerryFull
from redis.crc import key_slot

from domain.log import Cause, Entry
from domain.result import ADJUDICATED, GameFinished
from domain.table import commands as c
from domain.table.compound import Open
from projections.ratings import Outcome, RatedGame, Skill
from service.eventstore.queues import RATINGS
from service.features.games.commands import GameCommands
from service.features.games.store import Tables
from service.features.ratings import commands as ratings
from service.features.ratings.commands import RatingCommands
from service.features.ratings.store import START, packed, ratings_key, unpacked
from tests.service.eventstore.test_views import rebuild, stored_views, verify
from tests.service.features.coaching.test_coaching import race
from tests.support.client import ok, play_to_the_end, refusal, to_move

LEDGER, GAME_OVERVIEW = ratings_key("spokes", "ledger"), ratings_key("spokes", "board")


@pytest.fixture(autouse=True)
def short_stretches(monkeypatch):
    monkeypatch.setattr(ratings, "STRETCH", 3)
    monkeypatch.setattr(ratings, "MOST_STRETCHES", 2)


@pytest.fixture
def four(aiko, ben, sign_up):
    return [aiko, ben, sign_up("Chie"), sign_up("Dan")]


@pytest.fixture
def finish(velodrome, aiko):
    """Finish a game with these places. Given its id again, correct it."""
    tables = velodrome[Tables]
    usual = tables.load(aiko.open_game(game="spokes", shuffle_seats=False)["id"]).terms

    def finish(game, players, places):
        terms = dataclasses.replace(usual, seats=len(players))
        velodrome[GameCommands].handle(game, Open(terms, [c.Join(each.id) for each in players]))
        known = tables.replayer.load(stream := Tables.stream(game))
        result = GameFinished(tuple(places), (places.index(1),), ADJUDICATED)
        tables.append(stream, known, [Entry(known.version + 1, velodrome.now(), result, Cause({}))])

    return finish


@pytest.fixture
def season(four, finish, clock):
    """Twelve results, oldest first, of which each two finish at the same moment."""
    random, results = Random(1), {}
    for n in range(12):
        clock.advance(minutes=1 - n % 2)
        players = random.sample(four, random.randint(2, 4))
        results[f"g{n:02}"] = players, random.sample(range(1, len(players) + 1), len(players))
        finish(f"g{n:02}", *results[f"g{n:02}"])
    return results


def by_openskill(results):
    """Take each table as a duel with each rival, and give each player the mean of theirs."""
    model, skills = BradleyTerryFull(), {}
    for players, places in results.values():
        seats = [
            (skills.get(p.name) or model.rating(), n) for p, n in zip(players, places, strict=True)
        ]
        for player, (mine, place) in zip(players, seats, strict=True):
            duels = [
                model.rate([[deepcopy(mine)], [deepcopy(theirs)]], [place, other])[0][0]
                for theirs, other in seats
                if theirs is not mine
            ]
            variance = mean(each.sigma**2 for each in duels)
            skills[player.name] = model.rating(mean(each.mu for each in duels), variance**0.5)
    return {name: pytest.approx((s.mu, s.sigma), abs=1e-4) for name, s in skills.items()}


def leaders(reader, **query):
    return ok(reader.get("/ratings/spokes", query_string=query))["ratings"]


def skills(reader):
    return {row["player"]["name"]: (row["mu"], row["sigma"]) for row in leaders(reader)}


def stored(redis):
    return {key: held for key, held in stored_views(redis).items() if b":ratings:" in key}


def test_a_win_raises_a_rating_and_a_loss_lowers_it(aiko, ben, visitor, work):
    game = ben.resign(aiko.open_game(ben, game="spokes"))
    work()
    found = [(r["rank"], r["player"]["name"], r["rating"], r["games"]) for r in leaders(visitor)]
    assert Skill().rating == 1000
    assert found == [(1, "Aiko", 1138, 1), (2, "Ben", 927, 1)]
    [rated] = ok(visitor.get(f"/players/{ben.id}/ratings"))["ratings"]
    [result] = rated["history"]
    assert (rated["game"], rated["rank"]) == ("spokes", 2)
    assert (result["game_id"], result["place"], result["rating"]) == (game["id"], 2, 927)


def test_team_mates_rise_and_fall_together(four, work):
    game = four[0].open_game(*four[1:], game="spokes", options={"mode": "teams"})
    names = [seat["player"]["name"] for seat in game["seats"]]
    game = play_to_the_end(game, *four)
    work()
    found, won = skills(four[0]), game["result"]["winners"][0]
    winner, loser, partner, other = (found[names[(won + n) % 4]] for n in range(4))
    assert winner == partner > (25,) > loser == other
    model = BradleyTerryFull()
    [up, _], [down, _] = model.rate([[model.rating(), model.rating()] for _ in range(2)], [1, 2])
    assert (*winner, *loser) == pytest.approx((up.mu, up.sigma, down.mu, down.sigma), abs=1e-4)


def test_whoever_leaves_a_team_is_rated_by_their_own_place(four, work):
    game = four[0].open_game(*four[1:], game="spokes", options={"mode": "teams"})
    names = [seat["player"]["name"] for seat in game["seats"]]
    at = [next(player for player in four if player.name == name) for name in names]
    game = at[2].resign(at[0].resign(game))
    work()
    assert game["result"]["places"] == [4, 1, 3, 1]
    assert skills(four[0]) == by_openskill({game["id"]: (at, [4, 1, 3, 1])})


def test_a_result_without_teams_is_stored_without_them():
    alone = Outcome("spokes", 9, 5, False, ("a", "b"), (1, 2))
    row = b"00000000005g " + msgpack.encode(["g", ["spokes", 9, 5, False, ["a", "b"], [1, 2]], []])
    assert unpacked(row) == RatedGame("g", alone)


def test_the_order_of_arrival_does_not_matter(season, velodrome, visitor, redis, work):
    work()
    in_one_batch = stored(redis)
    assert skills(visitor) == by_openskill(season)
    assert len({key_slot(key) for key in redis.keys("*:ratings:*")}) == 1

    redis.delete(*in_one_batch)
    for game in Random(2).sample(list(season), len(season)):
        velodrome.outbox.add(RATINGS, [f"game:{game}"], 0)
        work()
    assert stored(redis) == in_one_batch


def test_racing_workers_count_each_result_once(season, start, visitor, work):
    workers = [start() for _ in season]
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda each, games: each[RatingCommands].rate(games),
                workers,
                [[f"game:{game}"] for game in season],
            )
        )
    work()
    assert skills(visitor) == by_openskill(season)
    assert verify(workers[0]) == []


def test_a_correction_is_followed_from_its_own_place(season, finish, velodrome, visitor, work):
    work()
    overtaken = velodrome[RatingCommands].results(["game:g02"])
    players, places = season["g02"]
    season["g02"] = players, places[::-1]
    finish("g02", *season["g02"])
    assert verify(velodrome) == []

    # A worker gets one stretch far, and is killed.
    velodrome[RatingCommands].enter(velodrome[RatingCommands].results(["game:g02"]))
    assert velodrome[RatingCommands].advance("spokes")
    assert velodrome[RatingCommands].ledgers["spokes"].stretch().unfolded.endswith(b"g05")
    assert verify(velodrome) == []

    work()
    velodrome[RatingCommands].enter(overtaken)
    assert not velodrome[RatingCommands].advance("spokes")
    assert skills(visitor) == by_openskill(season)


def test_games_that_are_not_between_people_from_a_normal_start_do_not_count(
    aiko, ben, velodrome, work
):
    real = ben.resign(aiko.open_game(ben, game="spokes"))
    games = [
        ben.resign(aiko.resign(aiko.open_game(ben, game="spokes", seats=3, bots=["easy"]))),
        aiko.resign(aiko.open_game(game="spokes", hot_seat=True, seats=2)),
        ben.resign(race(aiko, ben)),
        aiko.resign(ok(aiko.post(f"/games/{real['id']}/fork", {"version": real["version"] - 2}))),
        ok(aiko.post("/games/import", aiko.read(real, "/export"))),
    ]
    assert {game["status"] for game in games} == {"finished"}
    work()
    rebuild(velodrome)
    assert [row["games"] for row in leaders(aiko)] == [1, 1]


def test_a_game_that_a_bot_finished_for_an_absent_player_counts(aiko, ben, clock, work):
    game = aiko.open_game(ben, game="spokes", clock={"initial": 60, "increment": 1, "cap": 60})
    present = ben if to_move(game, aiko, ben) is aiko else aiko
    clock.advance(seconds=61)
    work()
    assert "easy" in [seat["bot"] for seat in present.resign(game)["seats"]]
    work()
    assert [row["player"]["id"] == present.id for row in leaders(aiko)] == [False, True]


def test_deleting_every_view_and_rebuilding_gives_the_same_bytes(season, redis, start, work):
    work()
    before = stored(redis)
    redis.delete(*stored_views(redis))
    rebuild(start())
    assert stored(redis) == before != {}


def rewrite(redis, change, *, keep=False):
    [row] = redis.zrange(LEDGER, 4, 4)
    redis.zrem(LEDGER, b"" if keep else row)
    redis.zadd(LEDGER, {packed(change(unpacked(row))): 0})


DAMAGE = {
    "skills": lambda r: rewrite(r, lambda line: replace(line, skills=line.skills[::-1])),
    "result": lambda r: rewrite(r, lambda x: replace(x, outcome=replace(x.outcome, version=999))),
    "invented game": lambda r: rewrite(r, lambda line: replace(line, id="none"), keep=True),
    "lost result": lambda r: r.zremrangebyrank(LEDGER, 4, 4),
    "garbage": lambda r: r.zadd(LEDGER, {"garbage": 0}),
    "leaderboard": lambda r: r.zincrby(GAME_OVERVIEW, 5, r.zrange(GAME_OVERVIEW, 0, 0)[0]),
    "invented leader": lambda r: r.zadd(GAME_OVERVIEW, {"nobody": 1}),
    "lost history": lambda r: r.zpopmin(r.keys("*:history:*")[0]),
    "invented history": lambda r: r.zadd(r.keys("*:history:*")[0], {"f": 0}),
    "abandoned fold": lambda r: r.hset(ratings_key("spokes", "unfolded"), "from", START),
}


def test_verify_finds_each_kind_of_damage_and_rebuild_mends_it(season, redis, velodrome, work):
    assert verify(velodrome) == []
    work()
    right = stored(redis)
    for name, damage in DAMAGE.items():
        assert verify(velodrome) == [], name
        damage(redis)
        assert verify(velodrome), name
        rebuild(velodrome)
        assert stored(redis) == right, name


def test_the_leaderboard_is_paged_and_keeps_no_erased_name(season, ben, visitor, app, work):
    work()
    ben.delete("/me")
    first = ok(visitor.get("/ratings/spokes?limit=3"))
    second = ok(visitor.get(f"/ratings/spokes?limit=3&cursor={first['next']}"))
    rows = first["ratings"] + second["ratings"]
    assert ([row["rank"] for row in rows], second["next"]) == ([1, 2, 3, 4], None)
    assert rows == sorted(rows, key=lambda row: -row["rating"])
    assert {row["player"]["name"] for row in rows} == {"Aiko", "Former player", "Chie", "Dan"}
    assert f"/players/{ben.id}" not in app.test_client().get("/ratings").text
    assert refusal(visitor.get(f"/players/{ben.id}/ratings")) == (404, "not_found")
    assert refusal(visitor.get("/ratings/chess")) == (404, "not_found")
    assert visitor.get("/ratings/spokes?cursor=x").json["field"] == "cursor"


def test_only_its_players_see_a_private_games_id(aiko, ben, visitor, app, work):
    game = ben.resign(aiko.open_game(ben, visibility="private"))
    work()
    for reader, seen in (aiko, game["id"]), (ben, game["id"]), (visitor, None):
        [rated] = ok(reader.get(f"/players/{aiko.id}/ratings"))["ratings"]
        assert rated["history"][0]["game_id"] == seen
    profile = app.test_client().get(f"/players/{aiko.id}").text
    assert "rating-chart" in profile
    assert game["id"] not in profile
