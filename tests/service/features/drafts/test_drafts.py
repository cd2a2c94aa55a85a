from domain.games.spokes.commands import LONGEST_ROUTE
from service.features.drafts.commands import CHECKED_AT_ONCE
from service.features.drafts.store import DraftStore
from service.features.games.store import Tables
from tests.support.client import ok, refusal


def save(player, game, *commands):
    commands = commands or [{"type": "place_bike", "space": "any"}]
    return player.put(f"/games/{game['id']}/draft", {"commands": commands})


def test_a_draft_holds_the_longest_route_but_not_twenty_of_them(aiko, ben):
    game = aiko.open_game(ben, game="spokes")
    turn = {"type": "take_turn", "slot": 0, "spoke": "a", "route": ["a" * 20] * LONGEST_ROUTE}
    ok(save(aiko, game, turn))
    assert refusal(save(aiko, game, *[turn] * 20)) == (413, "too_large")
    assert len(ok(aiko.get(f"/games/{game['id']}/draft"))["commands"]) == 1


def test_saving_reads_few_other_games_however_many_have_drafts(aiko, ben, monkeypatch):
    *others, game = (aiko.open_game(ben, game="spokes") for _ in range(8))
    for other in others:
        ok(save(aiko, other))
    read, find = [], Tables.find
    monkeypatch.setattr(Tables, "find", lambda self, id: read.append(id) or find(self, id))

    for _ in range(2):
        ok(save(aiko, game))

    assert len([each for each in read if each != game["id"]]) == CHECKED_AT_ONCE


def test_spent_drafts_do_not_pile_up(aiko, ben, velodrome):
    for _ in range(3):
        game = aiko.open_game(ben, game="spokes")
        ok(save(aiko, game))
        ben.resign(game)
    assert list(velodrome[DraftStore].of(aiko.id).all()) == [game["id"]]
