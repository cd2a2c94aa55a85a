"""Seeded games between bots, of a built-in game, judged by its own rules."""

import argparse
from collections import Counter
from random import Random
from time import process_time
from typing import NamedTuple

from domain.chance import RandomChance
from domain.table.seating import agree_terms
from domain.table.state import setting_of


class Match(NamedTuple):
    states: list  # after each event
    winners: list[int]  # seats


def bot_of(game, level):
    """A game's own bot, with all the time that it wants."""
    if level == "expert":
        return lambda state, random: game.expert(state, random, lambda: True)
    return game.bots[level]


def play(game, bots, seed, options=None):
    """One game. Each seat's bot is a level's name or a function."""
    bots = [bot_of(game, bot) if isinstance(bot, str) else bot for bot in bots]
    chance, random = RandomChance(Random(f"dice {seed}")), Random(f"bots {seed}")
    terms = agree_terms(game.name, options or {}, len(bots))
    state, states = game.first_state(setting_of(terms)), []
    events = game.set_up(state, setting_of(terms), chance)
    while True:
        for event in events:
            state = game.evolve(state, event)
            states.append(state)
        if result := game.result(state):
            return Match(states, list(result.winners))
        seat = game.to_move(state)
        events = game.events_of(state, seat, bots[seat](state, random), chance)


def win_shares(game, bots, seeds, options=None):
    """Each bot's share of the wins, with the bots moving round a seat after every game."""
    wins = Counter()
    for shift, seed in enumerate(seeds):
        seated = [(seat + shift) % len(bots) for seat in range(len(bots))]
        match = play(game, [bots[number] for number in seated], seed, options)
        wins.update({seated[seat]: 1 / len(match.winners) for seat in match.winners})
    return [wins[number] / len(seeds) for number in range(len(bots))]


def timed(function, times):
    def call(*arguments):
        began = process_time()
        answer = function(*arguments)
        times.append(process_time() - began)
        return answer

    return call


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
