"""Seeded games between bots, of any game, judged by its own rules."""

import argparse
from collections import Counter
from random import Random
from typing import NamedTuple

from domain.chance import RandomChance


class Match(NamedTuple):
    states: list  # after each event
    winners: list[int]  # seats


def play(game, bots, seed, options=None):
    """One game. Each seat's bot is a level's name or a function."""
    bots = [game.bots[bot] if isinstance(bot, str) else bot for bot in bots]
    chance, random = RandomChance(Random(f"dice {seed}")), Random(f"bots {seed}")
    options = game.options.load(options or {})
    state, states = game.initial(options, game.terrain(options)), []
    events = game.start(state, len(bots), None, chance)
    while True:
        for event in events:
            state = game.evolve(state, event)
            states.append(state)
        if result := game.result(state):
            return Match(states, list(result.winners))
        seat = game.waiting_for(state)[0]
        events = game.decide(state, seat, bots[seat](state, random), chance)


def win_shares(game, bots, seeds, options=None):
    """Each bot's share of the wins, with the bots moving round a seat after every game."""
    wins = Counter()
    for shift, seed in enumerate(seeds):
        seated = [(seat + shift) % len(bots) for seat in range(len(bots))]
        match = play(game, [bots[number] for number in seated], seed, options)
        wins.update({seated[seat]: 1 / len(match.winners) for seat in match.winners})
    return [wins[number] / len(seeds) for number in range(len(bots))]


def run(description, report, games):
    """The command line of a benchmark whose `report` takes seeds and yields lines."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=games, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    for line in report(range(arguments.first_seed, arguments.first_seed + arguments.games)):
        print(line, flush=True)
