import pytest

from projections.listings import lobby
from service.eventstore.projector import Projector
from service.features.games.store import Tables
from tests.support.client import ok, play, refusal, to_move


def ids(*games):
    return [game["id"] for game in games]


def listed(reader, path="/games", **query):
    return ids(*ok(reader.get(path, query_string=query))["games"])


def test_the_lobby_lists_public_games_by_status_and_game(aiko, ben, visitor, clock, work):
    race = aiko.open_game()
    clock.advance(seconds=1)
    war = aiko.open_game(game="kanno")
    running = aiko.open_game(ben)
    aiko.open_game(visibility="private")
    aiko.open_game(ben, visibility="private")
    aiko.open_game(hot_seat=True)
    ok(aiko.post(f"/games/{aiko.resign(aiko.open_game(ben))['id']}/rematch"))
    work("views")
    assert listed(visitor) == listed(aiko, status="open") == ids(war, race)
    assert listed(visitor, game="spokes") == ids(race)
    assert listed(visitor, status="active") == ids(running)


def test_a_game_that_has_just_started_is_no_longer_offered(aiko, ben, work):
    game = aiko.open_game(seats=2)
    work("views")
    ok(ben.post(f"/games/{game['id']}/join"))
    assert listed(ben) == []


def test_paging_gives_each_game_once_though_games_tie_and_arrive(aiko, visitor, clock, work):
    games, seen, query = [aiko.open_game() for _ in range(7)], [], {"limit": 3}
    for _ in range(3):
        work("views")
        page = ok(visitor.get("/games", query_string=query))
        seen += ids(*page["games"])
        query["cursor"] = page["next"]
        clock.advance(seconds=1)
        aiko.open_game()
    assert (sorted(seen), page["next"]) == (sorted(ids(*games)), None)


def test_a_move_leaves_a_games_place_in_the_lobby_alone(aiko, ben, clock, velodrome):
    game = aiko.open_game(ben)
    began = clock()
    clock.advance(hours=1)
    play(game, aiko, ben)
    [views] = velodrome[Projector].project([Tables.stream(game["id"])]).values()
    assert views.listings[lobby("active")] == began


@pytest.mark.parametrize("query", ["cursor=x", "cursor=", "status=over", "game=go", "limit=101"])
def test_a_bad_query_names_its_field(visitor, query):
    answer = visitor.get(f"/games?{query}")
    assert (answer.status_code, answer.json["field"]) == (400, query.partition("=")[0])


def test_a_profile_shows_private_games_only_to_its_own_player(aiko, ben, visitor, clock, work):
    public = aiko.resign(aiko.open_game(ben))
    clock.advance(seconds=1)
    private = aiko.resign(aiko.open_game(ben, visibility="private"))
    aiko.open_game(ben)
    work("views")
    path = f"/players/{aiko.id}"
    assert ok(visitor.get(path))["name"] == "Aiko"
    assert listed(aiko, f"{path}/games") == ids(private, public)
    assert listed(visitor, f"{path}/games", limit=1) == listed(ben, f"{path}/games") == ids(public)


@pytest.mark.parametrize("path", ["/players/nobody", "/players/nobody/games"])
def test_an_unknown_player_has_no_profile(visitor, path):
    assert refusal(visitor.get(path)) == (404, "not_found")


def test_my_turns_come_longest_wait_first_and_go_as_soon_as_i_move(aiko, ben, clock, work):
    games = []
    for _ in range(3):
        game = aiko.open_game(ben)
        while to_move(game, aiko, ben) != aiko:
            game = ben.move(game)
        games.append(game)
        clock.advance(hours=1)
    work("views")
    assert ok(aiko.get("/me/turns")) == {"count": 3, "games": ids(*games), "calls": []}
    assert listed(aiko, "/me/games", limit=1) == ids(games[0])
    aiko.resign(games[0])
    assert ok(aiko.get("/me/turns")) == {"count": 2, "games": ids(*games[1:]), "calls": []}
