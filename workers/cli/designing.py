"""These commands are for those who make boards and games. They need no server."""

import os
import signal
import sys
import traceback
from inspect import signature
from multiprocessing import Pool
from typing import BinaryIO

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from domain.catalogue import BROKEN, GAMES
from domain.events import Json
from domain.kit.game import AnyGame
from domain.kit.workshop import OwnBoard, read_file
from domain.messages import Refusal
from domain.table.seating import agree_terms
from projections.conformance.checks import CHECKS, Subject
from projections.conformance.words import names
from projections.language import localize
from projections.simulation import Experiment, experiment
from projections.statistics import GamesReportView, Tally, report

MOST_IN_A_BATCH = 10


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--board", metavar="FILE", help="A board's file, or a built-in board's id.")
@click.option("--mode", help="The game's first, by default.")
@click.option("--option", "chosen", metavar="NAME=VALUE", multiple=True, help="A game's option.")
@click.option("--seats", type=int, help="The fewest, by default.")
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--bots", default="easy", help="A level, or one a seat, as in hard,easy,easy.")
@click.option("--seed", type=int, help="A new one, by default. The report says which.")
@click.option("--cores", type=click.IntRange(1), help="All of them, by default.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
def simulate(
    game: str,
    board: str | None,
    mode: str | None,
    chosen: tuple[str, ...],
    seats: int | None,
    games: int,
    bots: str,
    seed: int | None,
    cores: int | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and report who wins."""
    rules, own = GAMES[game], None
    options: Json = {"mode": mode} if mode else {}
    for name, _, value in (each.partition("=") for each in chosen):
        values = rules.options[name].values if name in rules.options else ()
        options[name] = next((each for each in values if str(each) == value), value)
    if board and not rules.workshop:
        raise click.BadParameter(f"{game} has no boards.", param_hint="--board")
    if board and rules.workshop and board not in rules.workshop.built_in:
        file: BinaryIO = click.File("rb")(board)  # type: ignore[assignment]
        with file:
            own = OwnBoard("file", 1, rules.workshop.checked(read_file(file.read())), private=False)
    elif board:
        options["board"] = board
    terms = agree_terms(game, options, seats, 1 + bots.count(","), own)
    trial = experiment(terms, bots, seed)
    found = report(_play(trial, games, cores or os.cpu_count() or 1), terms.seats)
    if as_json:
        click.echo(msgspec.json.encode(msgspec.to_builtins(found) | {"seed": trial.seed}).decode())
    else:
        click.echo(_in_words(found, rules, trial.seed))


def _play(trial: Experiment, games: int, cores: int) -> Tally:
    size, total = max(1, min(MOST_IN_A_BATCH, games // (20 * cores))), Tally()
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    # Ctrl-C is for this process, which then ends the others.
    pool = Pool(min(cores, games), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with pool, bar:
        task = bar.add_task("Playing", total=games)
        for played in pool.imap_unordered(trial.play, batches):
            total += played
            bar.advance(task, played.games)
    return total


def _in_words(found: GamesReportView, rules: AnyGame, seed: int) -> str:
    titles = [localize(title, "en") for title in rules.sides]
    rows = {titles[n] if titles else f"Seat {n + 1}": rate for n, rate in enumerate(found.seats)}
    rows |= {f"Each {level} bot": rate for level, rate in found.bots.items()}
    lines = [f"Games: {found.games}. Never ended: {found.unfinished}. Seed: {seed}."]
    if (turns := found.turns).median is not None:
        lines.append(f"Moves: median {turns.median:g}, from {turns.shortest} to {turns.longest}.")
        lines.append(f"\n{'':<20}{'Wins':>7}   95% interval")
        for name, rate in rows.items():
            lines.append(f"{name:<20}{rate.win_rate:>7.1%}   {rate.low:.1%} to {rate.high:.1%}")
    return "\n".join(lines)


@click.command()
@click.argument("game", type=click.Choice([*GAMES, *BROKEN]))
def check_game(game: str) -> None:
    """Run the conformance suite on an installed game."""
    if game in BROKEN:
        raise click.ClickException(f"Its package can't be loaded: {BROKEN[game]}")
    if not __debug__:
        raise click.ClickException("The checks are assertions, so run Python without -O.")
    for mode in GAMES[game].modes:
        subject = Subject(game, mode)
        for check in CHECKS:
            title = f"{mode}: {check.__name__.replace('_', ' ')}"
            try:
                check(subject)
            except Exception as error:
                click.echo(f"FAILED  {title}\n{_explained(error)}")
                raise click.ClickException("Mend that, and check again.") from None
            click.echo(f"ok      {title}")
    if GAMES[game].has_secrets:
        click.echo(
            "Everybody sees these events, so read them for secrets that no check can know of:"
        )
        for kind in (each for each in GAMES[game].events if each not in GAMES[game].secret_events):
            click.echo(f"        {kind.__name__}({', '.join(signature(kind).parameters)})")
    click.echo(f"{game} conforms.")


def _explained(error: Exception) -> str:
    """Return a check's own sentence, or a refusal's, or else the end of the traceback."""
    if isinstance(error, AssertionError) and error.args:
        return str(error)
    reason = localize(error.reason, "en", names(12)) if isinstance(error, Refusal) else ""
    return "".join(traceback.format_exception(error, limit=-3)) + reason
