"""Each example is played in a tournament, with the tournament's options."""

import pytest

from tests.support.client import play_to_the_end
from tests.support.tournaments import Event

OPTIONS = {
    "hex": {"size": 5},
    "goofspiel": {"cards": 3, "prizes": "descending"},
    "liars_dice": {"dice": 1},
}


@pytest.mark.parametrize(("name", "options"), OPTIONS.items())
def test_people_and_bots_play_it_to_the_standings(name, options, aiko, ben, work):
    league = {"type": "league", "table_size": 2, "rounds": 3}
    terms = {"game": name, "options": options, "play": "online", "auto_rounds": True}
    cup = Event(aiko, league, entrants=[aiko, ben], **terms)
    cup.ids += [cup.enter(bot=level)["id"] for level in ("easy", "medium")]
    cup.draw(1)

    for number in (1, 2, 3):
        for table in cup.read(f"/rounds/{number}")["tables"]:
            game = play_to_the_end(aiko.read({"id": table["game"]}), aiko, ben, work=work)
            assert game["options"] == {"mode": "standard"} | options
        work()

    assert cup.read()["status"] == "finished"
    assert [row["played"] for row in cup.standings().values()] == [3] * 4
    assert ("Board size: 5" in aiko.page(cup.path).text) == (name == "hex")
