"""`velodrome simulate` and `velodrome check-game`."""

import json

import pytest
from click.testing import CliRunner

from tests.support.boards import ring
from tests.support.packages import with_a_copy, with_pig
from tests.support.remote import velodrome
from workers.cli.designing import simulate


def test_a_seed_gives_one_report_on_any_number_of_cores():
    def run(flags):
        return json.loads(CliRunner().invoke(simulate, f"spokes --games 12 --json {flags}").stdout)

    found = run("--cores 1")
    assert found == run(f"--cores 3 --seed {found['seed']}")
    assert found["heat"] != run("--cores 1")["heat"]
    assert found["games"] == 12
    assert sum(seat["win_rate"] for seat in found["seats"]) == pytest.approx(1, abs=0.001)


def test_it_names_the_sides_and_the_levels():
    said = CliRunner().invoke(simulate, "kanno --games 3 --bots hard,easy,easy").stdout
    assert "Seed: " in said
    assert "Southern Court" in said
    assert "Each hard bot" in said


def test_a_simulation_takes_a_games_options_and_repeats_by_seed_with_bots_that_search():
    asked = "goofspiel --games 4 --bots medium,easy --option cards=4 --seed 1 --json"
    one, again = (json.loads(CliRunner().invoke(simulate, asked).stdout) for _ in range(2))
    assert (one["turns"]["counts"], one) == ({"8": 4}, again)
    refused = velodrome("simulate", "goofspiel", "--option", "cards=14")
    assert (refused.returncode, "options.cards" in refused.stderr) == (1, True)


def test_an_unfit_board_is_refused_in_one_line(tmp_path):
    (file := tmp_path / "track.json").write_text(json.dumps(ring() | {"start_spaces": ["zz"]}))
    result = velodrome("simulate", "spokes", "--board", file)
    assert (result.returncode, result.stderr) == (1, "Error: Start space zz is no space.\n")


def without_extras(source):
    return source.partition("    # These have defaults.")[0] + ")"


@pytest.mark.parametrize("edit", [str, without_extras])
def test_the_example_conforms_and_so_does_the_least_of_it(tmp_path, edit):
    result = velodrome("check-game", "pig", env=with_pig(tmp_path, edit))
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "pig conforms."), (
        result.stdout
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("*chance.roll(1)", "Random().randint(1, 6)", "Use only chance"),
        (' xmlns="http://www.w3.org/2000/svg"', "", "FAILED  standard: the picture"),
        ('game="pig", name="rolled"', 'name="bike_moved"', "Rolled must say whose it is"),
    ],
)
def test_a_package_that_does_not_conform_is_told_why(tmp_path, old, new, said):
    result = velodrome("check-game", "pig", env=with_pig(tmp_path, lambda s: s.replace(old, new)))
    assert result.returncode == 1
    assert said in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            '"bid_made"):\n    seat: int',
            '"bid_made"):\n    seat: int\n    card: int = 0',
            "the public events always give CardSealed away",
        ),
        (
            "and seat not in game.bids]",
            "and seat not in game.bids][:: -1 if 1 in game.bids.values() else 1]",
            "can tell two secrets apart",
        ),
        ("    def seen_by(", "    def seen(", "it has guess, but no secret"),
        ("for card in game.hands[seat]]", "for card in game.hands[seat][1:]]", "has no legal move"),
        ("commands=[Bid]", "commands=[]", "Bid is a legal move, but is not in commands"),
        ("return {self.seat}", "return self.seat", "CardSealed.seen_by must return a set"),
        (
            "case BidMade(seat):\n",
            "case BidMade(seat) if seat:\n",
            "evolve returned None for BidMade",
        ),
        ("game.bids | {seat: None}", "game.bids.__ior__({seat: None})", "evolve changed the state"),
        ("had + prize *", "had + prize / 2 *", "scores must be whole numbers"),
        ("data_tap=card", 'data_tap=f"crad={card}"', "names no command's field"),
        ('"{card}を出す"', '"{kard}を出す"', "has a blank {kard}"),
        (
            'msg("It was {card}.", card=card)',
            'msg("It was {card}.")',
            "is given no value for {card}",
        ),
        ('    "It was {card}.": "札は{card}です。",\n', "", "has no 'ja' translation"),
        (
            "    card: int\n\n\nclass PrizeTurned",
            "    card: list[int]\n\n\nclass PrizeTurned",
            "in Bid, a field",
        ),
        ("    guess=guess,\n", "", "a game with secrets needs guess"),
        (
            "    guess=guess,\n",
            "    guess=guess, judges_moves=True,\n",
            "give a game's secrets away",
        ),
        ("    movers=movers,\n", "", "give either to_move or movers"),
        ('type="bid"', 'type="resign"', "every table has a command resign"),
        ("range(3, 14), 13", "range(3, 14), 14", "a default among its values"),
    ],
)
def test_a_package_that_leaks_or_is_misdeclared_is_told_why(tmp_path, old, new, said):
    def edit(source):
        assert old in source
        if "card: int = 0" in new:
            source = source.replace("(BidMade(seat),", "(BidMade(seat, bid.card),")
        return source.replace(old, new).replace('"Goofspiel":', '"Bids":')

    result = velodrome("check-game", "bids", env=with_a_copy(tmp_path, "goofspiel", "bids", edit))
    assert result.returncode == 1
    assert said in result.stdout + result.stderr
