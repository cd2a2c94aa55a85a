import pytest

from tests.support.client import ok, play, play_to_the_end, refusal, to_move

RESIGN = {"type": "resign"}


def test_the_creator_takes_seat_0_and_a_full_game_starts(aiko, ben, sign_up):
    answer = aiko.post("/games", {"game": "spokes", "seats": 3})
    game, path = answer.json, f"/games/{answer.json['id']}"
    assert (answer.status_code, game["status"], game["waiting_for"]) == (201, "open", [])
    assert game["options"] == {"mode": "standard", "track": "classic"}
    assert game["created_at"].startswith("2030-01-01T12:00:00")

    assert ok(ben.post(f"{path}/join"))["status"] == "open"
    game = ok(aiko.post(f"{path}/bots", {"level": "easy"}))
    assert game["status"] == "active"
    assert [(seat["player"], seat["bot"]) for seat in game["seats"]] == [
        ({"id": aiko.id, "name": "Aiko"}, None),
        ({"id": ben.id, "name": "Ben"}, None),
        (None, "easy"),
    ]
    assert refusal(sign_up("Chie").post(f"{path}/join")) == (409, "game_full")
    assert refusal(aiko.post(f"{path}/bots")) == (409, "game_full")


def test_joining_twice_takes_one_seat(aiko, ben):
    game = aiko.open_game(ben, seats=3)
    assert ok(ben.post(f"/games/{game['id']}/join")) == game


def test_only_the_creator_seats_a_bot(aiko, ben, sign_up):
    path = f"/games/{aiko.open_game(ben, seats=3)['id']}/bots"
    assert refusal(ben.post(path)) == (403, "not_an_admin")
    assert refusal(sign_up("Chie").post(path)) == (403, "not_a_player")


def test_only_the_player_who_is_waited_for_moves(aiko, ben, sign_up, visitor):
    game = aiko.open_game(ben)
    move, idle = aiko.legal_move(game), ben if to_move(game, aiko) else aiko
    assert refusal(visitor.submit(game, move)) == (401, "unauthenticated")
    assert refusal(sign_up("Chie").submit(game, move)) == (403, "not_a_player")
    assert refusal(idle.submit(game, move)) == (422, "not_your_turn")
    borrowed = move | {"seat": game["waiting_for"][0]}
    assert refusal(idle.submit(game, borrowed)) == (403, "not_a_player")
    assert visitor.read(game)["version"] == game["version"]


def test_a_game_is_played_to_its_result_and_then_takes_no_command(aiko, ben):
    game = play_to_the_end(aiko.open_game(ben), aiko, ben)
    assert (game["status"], game["waiting_for"]) == ("finished", [])
    assert game["result"]["places"][game["result"]["winners"][0]] == 1
    assert aiko.read(game, "/choices")["choices"] == []
    late = aiko.submit(game, {"expected_version": game["version"], "command": RESIGN})
    assert refusal(late) == (422, "game_over")


def test_resigning_gives_the_other_player_the_game(aiko, ben):
    result = aiko.resign(aiko.open_game(ben))["result"]
    assert (result["places"], result["winners"]) == ([2, 1], [1])


def test_in_a_hot_seat_game_the_creator_plays_every_seat(aiko):
    game = aiko.open_game(seats=3, hot_seat=True)
    assert [seat["player"]["id"] for seat in game["seats"]] == [aiko.id] * 3
    turns = aiko.read(play(game, aiko, moves=3), "/history")["turns"]
    assert {turn["seat"] for turn in turns} == {0, 1, 2}


def test_seats_are_drawn_only_when_asked(aiko, ben):
    def first_seats(games, **terms):
        return {aiko.open_game(ben, **terms)["seats"][0]["player"]["id"] for _ in range(games)}

    assert first_seats(5) == {aiko.id}
    assert first_seats(30, shuffle_seats=True) == {aiko.id, ben.id}


def test_a_game_starts_from_a_given_position(aiko):
    original = play(aiko.open_game(hot_seat=True), aiko, moves=5)
    copy = aiko.open_game(hot_seat=True, position=original["position"])
    for part in ("spokes", "turn"):
        assert copy["position"][part] == original["position"][part]
    assert aiko.read(copy, "/choices")["choices"] == aiko.read(original, "/choices")["choices"]


def test_a_batch_is_stored_whole_or_not_at_all(aiko):
    game = aiko.open_game(hot_seat=True)
    move = aiko.legal_move(game)["command"]
    batch = {"expected_version": game["version"], "commands": [move, move]}
    assert refusal(aiko.submit(game, batch)) == (422, "not_your_turn")
    assert aiko.read(game) == game

    batch["commands"] = [move, RESIGN]
    after = ok(aiko.submit(game, batch, key="both"))
    assert (after["status"], len(aiko.read(game, "/history")["turns"])) == ("finished", 2)
    assert ok(aiko.submit(game, batch, key="both")) == after


def test_a_preview_shows_what_a_command_would_do_and_stores_nothing(aiko):
    game = play(aiko.open_game(hot_seat=True), aiko, moves=2)
    move = aiko.legal_move(game)
    preview = ok(aiko.post(f"/games/{game['id']}/preview", move))
    assert aiko.read(game) == game
    after = ok(aiko.submit(game, move))
    assert (preview["version"], preview["position"]) == (after["version"], after["position"])
    assert preview["events"] == aiko.read(game, "/events", after=game["version"])["events"]
    assert preview["text"] == [aiko.read(game, "/history")["turns"][-1]["text"]]
    assert refusal(aiko.post(f"/games/{game['id']}/preview", move)) == (409, "stale_version")


class TestPrivateGames:
    @pytest.fixture
    def game(self, aiko):
        return aiko.open_game(visibility="private")

    def test_every_read_needs_a_seat_or_the_invite(self, app, game, aiko, ben, visitor, work):
        reads = [
            rule.rule.removeprefix("/api/v1").replace("<game>", game["id"])
            for rule in app.url_map.iter_rules()
            if rule.rule.startswith("/api/v1/games/<game>")
            and "GET" in rule.methods
            and not rule.rule.endswith(("/draft", "/hint", "/hint.svg", "/webhook"))  # need a token
            and "/review" not in rule.rule  # of finished games; see test_coaching.py
        ]
        assert len(reads) >= 8
        another = aiko.open_game(visibility="private")["invite"]
        for _ in ("before the views are stored", "after"):
            for read in reads:
                path = read.replace("<int:version>", "1")
                unknown = ben.get(path.replace(game["id"], "nothing"))
                assert refusal(unknown) == (404, "not_found")
                for hidden in (visitor.get(path), ben.get(f"{path}?invite={another}")):
                    assert hidden.json == unknown.json, path
                assert aiko.get(path).status_code == 200
                assert visitor.get(f"{path}?invite={game['invite']}").status_code == 200
            work()

    def test_a_stranger_cannot_tell_it_is_there_by_writing(self, game, ben):
        command = {"expected_version": 1, "command": RESIGN}
        for part, body in {"join": {}, "bots": {}, "commands": command, "preview": command}.items():
            assert refusal(ben.post(f"/games/{game['id']}/{part}", body)) == (404, "not_found")

    def test_only_its_players_see_the_invite(self, game, ben):
        invite = game["invite"]
        for part in ("", "/events"):
            assert invite not in str(ben.read(game, part, invite=invite))
        assert ok(ben.post(f"/games/{game['id']}/join", {"invite": invite}))["invite"] == invite
