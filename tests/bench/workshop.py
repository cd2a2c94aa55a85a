"""Simulation, bots on the largest boards, and what a trial costs a live game."""

import json
import subprocess
from contextlib import suppress
from statistics import median
from time import perf_counter, process_time, sleep

from domain.catalogue import GAMES
from domain.kit.workshop import OwnBoard
from domain.table.seating import agree_terms
from projections.simulation import BotGame, experiment
from tests.bench.club import club, family, peak_kb
from tests.bench.figures import ratio, spread
from tests.support.boards import grid, ring
from tests.support.remote import eventually, get, move, new_race, player_at, post
from tests.support.server import VELODROME

MOVES = 40  # that are timed on each board


def _simulate(games, cores):
    """The seconds that it takes, and its largest process in MB."""
    flags = f"simulate spokes --games {games} --cores {cores} --json".split()
    began, largest = perf_counter(), 0
    with subprocess.Popen([*VELODROME, *flags], stdout=subprocess.PIPE) as process:
        # Watched, since the peak that a process reports at its end includes its parent's.
        while process.poll() is None:
            with suppress(OSError, TypeError):  # one has just ended
                largest = max(largest, *(peak_kb(pid) for pid in family(process.pid)))
            sleep(0.05)
        assert json.load(process.stdout)["games"] == games
    return perf_counter() - began, largest / 1024


def report_simulate(options):
    rates = {1: [], 2: []}
    for _ in range(options.rounds):
        for cores, found in rates.items():
            found.append(600 * cores / _simulate(600 * cores, cores)[0])
    yield f"games a second: {spread(rates[1], 1)} on one core, {spread(rates[2], 1)} on two"
    yield f"two / one: {ratio(rates[2], rates[1])}"
    for games in (400, 4000):
        yield f"{games} games: the largest process takes {_simulate(games, 2)[1]:.1f} MB"


def report_largest_boards(options):
    boards = [
        ("spokes", "standard", 6, "8 lanes of 50", ring(8, 50)),
        ("spokes", "standard", 6, "2 lanes of 200", ring(2, 200)),
        ("spokes", "solo", 1, "8 lanes of 50", ring(8, 50)),
        ("spokes", "solo", 1, "2 lanes of 200", ring(2, 200)),
        ("kanno", "standard", 3, "80 areas and 300 units", grid(10, 8, bands=4)),
    ]
    for game, mode, seats, name, data in boards:
        began = process_time()
        board = OwnBoard("b", 1, GAMES[game].workshop.checked(data), private=False)
        checked, times = process_time() - began, []
        terms = agree_terms(game, {"mode": mode}, seats, board=board)
        for number in range(options.rounds):
            playout = BotGame(experiment(terms, "hard", 0), number)
            while not playout.over and len(playout.moves) < MOVES:
                began = process_time()
                playout.step()
                times.append(process_time() - began)
        yield f"{game}, {mode}, {name}: checked in {checked:.2f} s; hard's worst {max(times):.2f} s"


def report_trials(options):
    def answers(api):
        game = new_race(api, bots=["easy"])
        while game["status"] == "active":
            began, path = perf_counter(), f"/games/{game['id']}"
            while game["status"] == "active" and not game["your_turn"]:
                game = get(api, path)
            yield 1000 * (perf_counter() - began)
            game = move(api, game) if game["your_turn"] else game

    times = {False: [], True: []}
    with club(1) as here, player_at(here.server) as api:
        for _ in range(3 * options.rounds):
            times[False].append(median(answers(api)))
            trial = f"/trials/{post(api, '/boards/classic/trials', games=5000)['id']}"
            eventually(lambda trial=trial: get(api, trial)["played"])
            times[True].append(median(answers(api)))
            api.delete(trial)
            here.catch_up()
    yield f"a bot's answer: {spread(times[False], 0)} ms, and {spread(times[True], 0)} in a trial"
    yield f"with / without: {ratio(times[True], times[False])}"
