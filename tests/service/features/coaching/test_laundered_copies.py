"""A copy that was resigned, exported and imported is still a copy."""

from tests.support.client import ok, play, refusal


def test_no_bot_plays_on_from_a_finished_import_of_a_young_war(aiko, ben, sign_up):
    three = aiko, ben, sign_up("Chie")
    live = play(aiko.open_game(*three[1:], game="kanno"), *three, moves=6)
    copy = ok(aiko.post(f"/games/{live['id']}/fork", {}))
    there = {"version": copy["version"]}
    while copy["status"] == "active":
        copy = aiko.resign(copy)
    imported = ok(aiko.post("/games/import", aiko.read(copy, "/export")))
    at_the_end, bots = ok(aiko.post(f"/games/{imported['id']}/fork", {})), {"bots": {"0": "hard"}}

    assert refusal(aiko.post(f"/games/{imported['id']}/fork", there | bots))[1] == "still_playing"
    assert aiko.post(f"/games/{at_the_end['id']}/fork", there | bots).status_code == 422
    by_hand = ok(aiko.post(f"/games/{imported['id']}/fork", there))
    assert refusal(aiko.get(f"/games/{by_hand['id']}/hint")) == (422, "no_hints")
