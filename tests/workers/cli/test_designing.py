"""`velodrome simulate` and `velodrome check-game`."""

import json

import pytest
from click.testing import CliRunner

from tests.support.boards import ring, with_pig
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
        ("*chance.roll(1)", "Random().randint(1, 6)", "FAILED  standard: its record is judged"),
        (' xmlns="http://www.w3.org/2000/svg"', "", "FAILED  standard: the picture"),
        ('game="pig", name="rolled"', 'name="bike_moved"', "Rolled must say whose it is"),
    ],
)
def test_a_package_that_does_not_conform_is_told_why(tmp_path, old, new, said):
    result = velodrome("check-game", "pig", env=with_pig(tmp_path, lambda s: s.replace(old, new)))
    assert result.returncode == 1
    assert said in result.stdout + result.stderr
