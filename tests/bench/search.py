"""How strong and how fast is the search? See docs/contributors/search.md."""

import argparse
import json
import os
import subprocess
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from random import Random
from time import perf_counter

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.play import judging
from domain.play.bots import PLAYOUTS, choose
from domain.play.search import search
from domain.play.state import new_play
from domain.table.seating import agree_terms
from domain.table.state import setting_of
from projections.statistics import A_WIN, Tally, report
from tests.bench import boardgame_io
from tests.bench.figures import ratio, spread

SIZE = 7
EXAMPLES = {"pig": {}, "hex": {"size": SIZE}, "goofspiel": {}, "liars_dice": {}}
GAMES_OF = {"pig": 8, "hex": 12, "goofspiel": 16, "liars_dice": 30}  # A game of Pig takes longest.
CELLS = [f"{column}{row + 1}" for row in range(SIZE) for column in "abcdefg"]
ROUNDS = 5  # Each time is taken this often.
EQUAL_TIME = 0.25  # Each side has this many seconds for a move.


def begin(name, options, chance):
    play = new_play(GAMES[name], setting_of(agree_terms(name, options, 2)))
    for event in judging.start(play, chance):
        play = play.after(event)
    return play


def play_game(name, bots, seed):
    """Return the moves and winners. A bot is given the play, its seat, the moves and a Random."""
    chance, random = RandomChance(Random(f"dice {seed}")), Random(f"bots {seed}")
    play, moves = begin(name, EXAMPLES[name], chance), []
    while not play.result:
        seat = play.waiting_for[0]
        moves.append(bots[seat](play, seat, moves, random))
        for event in list(judging.decide(play, seat, moves[-1], chance)):
            play = play.after(event)
    return moves, play.result.winners


def match(name, ours, theirs, games, referee=None):
    """Word our share of the wins, with seats changed after every game. A referee must agree."""
    won = 0
    for seed in range(games):
        seat = seed % 2
        moves, winners = play_game(name, (theirs, ours) if seat else (ours, theirs), seed)
        assert not referee or winners == (referee(moves),), "The two disagree on who won."
        won += A_WIN // len(winners) * (seat in winners)
    rate = report(Tally(sat={"ours": games}, won={"ours": won})).bots["ours"]
    return f"{rate.win_rate:.0%} of {rate.games} games ({rate.low:.0%} to {rate.high:.0%})"


def level(name):
    return lambda play, seat, moves, random: choose(play, seat, name, random)


def timed(function, *arguments):
    began = perf_counter()
    function(*arguments)
    return perf_counter() - began


def against_level(rival, games):
    for name in EXAMPLES:
        rate = match(name, level("hard"), level(rival), games or GAMES_OF[name])
        yield f"{name}, hard beats {rival}: {rate}"


def first_moves(games):
    """Time the first choice of each example at its default options, when playouts are longest."""
    for name in EXAMPLES:
        chance = RandomChance(Random(0))
        play = begin(name, {}, chance)
        while len(moves := judging.legal_moves(play, seat := play.waiting_for[0])) < 2:
            for event in list(judging.decide(play, seat, moves[0], chance)):
                play = play.after(event)
        for each in (each for each in PLAYOUTS if each not in play.rules.bots):
            times = [timed(choose, play, seat, each, Random(seed)) for seed in range(ROUNDS)]
            yield f"{name}, seconds for {each}'s first choice: {spread(times, 2)}"


def against_open_spiel(games):
    if not find_spec("pyspiel"):
        yield "OpenSpiel is missing. Install it with: pip install open_spiel==2.0.2"
        return
    import numpy  # noqa: PLC0415
    import pyspiel  # noqa: PLC0415
    from open_spiel.python.algorithms import mcts  # noqa: PLC0415

    game = pyspiel.load_game("hex", {"board_size": SIZE})

    def state_after(moves):
        state = game.new_initial_state()
        for move in moves:
            state.apply_action(CELLS.index(move.cell))
        return state

    def theirs(play, seat, moves, random):
        source = numpy.random.RandomState(random.getrandbits(32))
        bot = mcts.MCTSBot(game, 2, 200, mcts.RandomRolloutEvaluator(1, source), True, source)
        return place(play, bot.step(state_after(moves)))

    def winner(moves):
        return state_after(moves).returns().index(1)

    rate = match("hex", level("hard"), theirs, games or 60, winner)
    yield f"hex, hard beats OpenSpiel's MCTSBot at 200 playouts: {rate}"


def against_boardgame_io(games):
    if reason := boardgame_io.missing():
        yield f"boardgame.io can't be run, since {reason}."
        return
    empty, playouts = begin("hex", EXAMPLES["hex"], None), PLAYOUTS["hard"]
    with peer() as ask:
        ask([], playouts=playouts)  # This warms its compiler up.
        our_rates, their_rates = [], []
        for seed in range(ROUNDS):
            seconds = timed(search, empty, 0, playouts, Random(seed), lambda: True)
            our_rates.append(playouts / seconds)
            their_rates.append(playouts / ask([], playouts=playouts)["seconds"])
        yield f"playouts a second, ours: {spread(our_rates)}"
        yield f"playouts a second, boardgame.io's: {spread(their_rates)}"
        yield f"ours over theirs: {ratio(our_rates, their_rates)}"

        def ours(play, seat, moves, random):
            deadline = perf_counter() + EQUAL_TIME
            return search(play, seat, 10**9, random, lambda: perf_counter() < deadline)

        def theirs(play, seat, moves, random):
            return place(play, ask(moves, seconds=EQUAL_TIME)["cell"])

        rate = match("hex", ours, theirs, games or 12, lambda moves: ask(moves)["winner"])
        yield f"hex, the search beats boardgame.io's MCTSBot at {EQUAL_TIME} s a move: {rate}"


@contextmanager
def peer():
    """Run peer/hex.js, and give a function that asks it about the position after some moves."""
    with subprocess.Popen(
        ["node", "hex.js"],
        cwd=boardgame_io.PEER,
        env=os.environ | {"NODE_ENV": "production"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as node:

        def ask(moves, **budget):
            cells = [CELLS.index(move.cell) for move in moves]
            print(json.dumps({"size": SIZE, "cells": cells, **budget}), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield ask


def place(play, cell):
    return play.rules.commands[0](CELLS[cell])


PARTS = {
    "time": first_moves,
    "open_spiel": against_open_spiel,
    "boardgame.io": against_boardgame_io,
    "easy": partial(against_level, "easy"),
    "medium": partial(against_level, "medium"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part")
    parser.add_argument("--games", type=int, help="for each figure")
    arguments = parser.parse_args()
    if missing := [name for name in EXAMPLES if name not in GAMES]:
        parser.error(f"install the example first: pip install docs/examples/{missing[0]}")
    for part in arguments.only or PARTS:
        for line in PARTS[part](arguments.games):
            print(line, flush=True)
