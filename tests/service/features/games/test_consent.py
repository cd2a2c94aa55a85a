"""A player sees a game's terms before agreeing to them, and a block parts two players."""

import pytest

from tests.support.client import ok

CLOCK = {"initial": 600, "increment": 5, "cap": 600, "on_timeout": "forfeit", "holidays": False}


def block(who, other):
    ok(who.put(f"/me/blocks/{other.id}"))


def test_the_terms_are_shown_wherever_one_agrees_to_them(aiko, ben, work):
    challenge, over = (
        aiko.open_game(challenge=[ben.id], clock=CLOCK),
        aiko.open_game(ben, clock=CLOCK),
    )
    aiko.open_game(clock=CLOCK)
    aiko.resign(over)
    work("views")
    [listed] = ok(ben.get("/me/challenges"))["challenges"]
    assert (listed["clock"], listed["rated"], listed["game_name"]) == (CLOCK, True, "spokes")
    for path in ("/", "/lobby", f"/games/{challenge['id']}", f"/games/{over['id']}"):
        page = ben.page(path).text
        for term in (
            "Each player has 10 minutes",
            "Whoever runs out forfeits.",
            "It counts for ratings.",
        ):
            assert term in page, path
    for path in ("/", f"/games/{challenge['id']}"):
        page = ben.page(path).text
        assert f'href="/players/{aiko.id}"' in page
        assert f"PUT /me/blocks/{aiko.id}" in page


@pytest.mark.parametrize("terms", [{"rated": False}, {"bots": ["easy"]}])
def test_a_challenge_that_will_not_be_rated_says_so(aiko, ben, work, terms):
    aiko.open_game(challenge=[ben.id], **terms)
    work("views")
    [listed] = ok(ben.get("/me/challenges"))["challenges"]
    assert (listed["clock"], listed["rated"]) == (None, False)
    assert "It doesn’t count for ratings." in ben.page("/").text


def test_a_block_hides_their_chat_and_their_open_games(aiko, ben, visitor, work):
    shared, theirs = aiko.open_game(ben), ben.open_game()
    ok(ben.post(f"/games/{shared['id']}/chat", {"text": "Rude"}))
    work("views")

    def seen_by(who):
        lobby = [game["id"] for game in ok(who.get("/games"))["games"]]
        return lobby, [each["text"] for each in who.read(shared, "/chat")["messages"]]

    block(aiko, ben)
    assert (seen_by(aiko), seen_by(visitor)) == (([], []), ([theirs["id"]], ["Rude"]))
    assert aiko.read(shared)["status"] == "active"
    ok(aiko.delete(f"/me/blocks/{ben.id}"))
    assert seen_by(aiko) == seen_by(visitor)


@pytest.mark.parametrize("listed", [False, True])
def test_a_block_takes_each_out_of_the_others_open_games(aiko, ben, sign_up, work, listed):
    chie = sign_up("Chie")
    mine, theirs = aiko.open_game(ben, seats=3), ben.open_game(aiko, seats=3)
    for_him = aiko.open_game(challenge=[ben.id])
    for_both = aiko.open_game(challenge=[ben.id, chie.id], visibility="private")
    for_me, third = ben.open_game(challenge=[aiko.id]), chie.open_game(aiko, ben, seats=4)
    if listed:
        work("views")
    block(aiko, ben)

    def seated(game):
        return [seat["player"]["name"] for seat in aiko.read(game)["seats"] if seat["player"]]

    assert [*map(seated, (mine, theirs, third))] == [["Aiko"], ["Ben"], ["Chie", "Aiko", "Ben"]]
    assert aiko.read(mine)["status"] == "open"
    assert aiko.read(for_him)["status"] == "cancelled"
    assert aiko.read(for_both)["invited"] == [chie.id]
    assert ben.get(f"/games/{for_both['id']}").status_code == 404
    assert ben.read(for_me)["declined"] == [aiko.id]
    assert ok(ben.get("/me/challenges")) == ok(aiko.get("/me/challenges")) == {"challenges": []}
