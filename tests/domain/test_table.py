"""Who may do what at a table, and how often."""

import pytest

from domain.table import commands as c
from domain.table import events as e
from domain.table import limits
from domain.table.audience import may_see
from domain.table.compound import AtVersion, Part, Sit, Withdraw
from tests.domain.stories import a_game, moved, says


def test_refused_takebacks_run_out_for_the_one_who_asks():
    game = moved(a_game("aiko", "ben"), 4)
    for _ in range(limits.MOST_REFUSED_TAKEBACKS):
        game = game.when(says(game, "request_takeback"))
        game = game.when(says(game, "decline_takeback"))

    assert game.refuses(says(game, "request_takeback")) == "too_many_requests"
    assert game.when(says(game, "request_takeback"), "ben").state.takeback


def test_one_player_cannot_wear_an_open_game_out():
    game = a_game("aiko", seats=4).given(
        *[Sit(), c.Leave("ben")] * limits.MOST_DEPARTURES, by="ben"
    )

    assert game.refuses(Sit(), "ben") == "too_many_requests"
    game.when(Sit(), "chie").then(e.SeatTaken(1, "chie"))


def test_a_command_that_was_chosen_at_an_earlier_version_lapses():
    game = a_game("aiko", "ben")
    resignation = AtVersion(game.state.version, [(c.Resign(), None, 0)])
    assert game.when(resignation, None).state.result
    moved(game, 1).when(resignation, None).then()


def test_withdrawing_and_parting_change_nothing_the_second_time():
    running, waiting = a_game("aiko", "ben"), a_game("aiko", "ben", seats=3)
    for game, command in ((running, Withdraw("ben")), (waiting, Part("aiko", "ben"))):
        once = game.when(command, None)
        assert once.last
        once.when(command, None).then()


@pytest.mark.parametrize(
    ("visibility", "hidden", "player", "invited", "moderator", "stranger"),
    [
        ("public", False, True, True, True, True),
        ("private", False, True, True, False, False),
        ("public", True, True, False, True, False),
        ("private", True, True, False, True, False),
    ],
)
def test_who_may_see_a_game(visibility, hidden, player, invited, moderator, stranger):
    table = a_game("aiko", seats=2, visibility=visibility).when(c.Hide(hidden), None).state
    assert may_see(table, "aiko") == player
    assert may_see(table, "ben", invited=True) == invited
    assert may_see(table, "ben", moderator=True) == moderator
    assert may_see(table, "ben") == may_see(table, None) == stranger
