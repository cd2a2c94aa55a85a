"""This command fits and checks the chances that a review shows. It needs no server."""

import json
from functools import partial
from importlib.resources import files
from multiprocessing import Pool
from pathlib import Path

import click

from domain.catalogue import GAMES
from domain.kit.forecaster import WEIGHTS_FILE
from projections import calibration
from projections.plots import draw_calibration


@click.command()
@click.argument("game", type=click.Choice([n for n, g in GAMES.items() if g.coach.forecaster]))
@click.option("--games", type=click.IntRange(1), default=500, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="Fit and check with two.")
@click.option("--fit", is_flag=True, help="Fit the weights, and write them into the package.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Write an SVG plot.")
def calibrate(game: str, games: int, seed: int, fit: bool, plot: Path | None) -> None:
    """Check a game's chances of winning against games between bots."""
    forecaster = GAMES[game].coach.forecaster
    assert forecaster
    with Pool() as pool:
        played = pool.map(partial(calibration.samples_of, game, seed), range(games), chunksize=5)
    samples = [sample for each in played for sample in each]
    if fit:
        weights = [round(w, 5) for w in calibration.fit([(s.rows, s.won) for s in samples])]
        Path(str(files(forecaster.package) / WEIGHTS_FILE)).write_text(f"{json.dumps(weights)}\n")
        click.echo("The weights are written. These figures are for the games that fitted them.")
    found = calibration.check(samples, weights if fit else forecaster.weights)
    click.echo(f"{'Given':>6}{'Won':>8}{'Seats':>8}")
    for band in found.bands:
        click.echo(f"{band.given:>5}%{band.won:>7.1f}%{band.seats:>8}")
    click.echo(f"Brier score: {found.brier:.3f}. From the score alone: {found.brier_by_score:.3f}.")
    if plot:
        plot.write_text(draw_calibration([(b.given, b.won) for b in found.bands], game), "utf-8")
