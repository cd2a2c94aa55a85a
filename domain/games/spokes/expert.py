"""The expert bot rides its best turns on against the rivals' replies."""

from collections.abc import Callable, Iterable
from heapq import nsmallest
from random import Random
from typing import NamedTuple

from domain.games.spokes import bots
from domain.games.spokes.commands import TakeTurn
from domain.games.spokes.finish import side_of
from domain.games.spokes.outlook import RIVAL, SLACK, after, shortlist
from domain.games.spokes.race import Race
from domain.games.spokes.sketch import Sketch, effort, sketch_of, turns
from domain.kit import Command

SHORTLIST = 30  # This many turns are played out by the rules, each with every rider's reply.
REPLIES = 3  # A reply is the best at a glance of this many turns.
DEPTH = 6  # The duels that follow last this many turns.
WIDTH = 120  # This many duels are kept after each turn.


class Duel(NamedTuple):
    """A duel is a bike and the leading rival on one board, as they stand after a first turn."""

    own: Sketch
    rival: Sketch
    first: TakeTurn

    def deficit(self) -> float:
        return effort(self.own) - RIVAL * effort(self.rival)


def expert(race: Race, random: Random, in_time: Callable[[], bool]) -> Command | None:
    """Search duels with the leading rival. Alone, or with too little time, ride as `hard`."""
    usual = bots.hard(race, random)
    if not isinstance(usual, TakeTurn) or race.mode == "solo" or after(race, usual).turn is None:
        return usual
    # Duels of different bikes can't be compared, so the bike is the one that `hard` would move.
    firsts = [turn for turn in shortlist(race, SHORTLIST) if turn.bike == usual.bike]
    duels = [duel for turn in [usual, *firsts] if in_time() and (duel := _replied_to(race, turn))]
    for depth in range(DEPTH):
        if not in_time():
            return _leader(duels) if duels and depth >= bots.HARD.depth else usual
        ridden = _best(_ride(duels), WIDTH)
        if won := next((duel for duel in ridden if not duel.own.spot.to_go), None):
            return won.first
        answered = (duel for duel in map(_answer, ridden) if duel.rival.spot.to_go)
        duels = _best(answered, WIDTH // 2) or duels
        if len({duel.first for duel in duels}) < 2:
            break
    return _leader(duels) if duels else usual


def _leader(duels: list[Duel]) -> TakeTurn:
    return min(duels, key=Duel.deficit).first


def _replied_to(race: Race, turn: TakeTurn) -> Duel | None:
    """Play a turn and the others' replies by the rules. Return None if that ends the race."""
    seat, race = race.turn, after(race, turn)
    bike = race.last_bike
    assert seat is not None
    assert bike is not None
    while race.turn not in (seat, None) and (replies := shortlist(race, REPLIES)):
        race = after(race, replies[0])
    racing = (n for n, each in enumerate(race.bikes) if each.space)
    rivals = [n for n in racing if side_of(race, race.bikes[n].seat) != side_of(race, seat)]
    if race.turn is None or not rivals:
        return None
    leader = min((sketch_of(race, n) for n in rivals), key=lambda rival: rival.spot.to_go)
    return Duel(sketch_of(race, bike), leader, turn)


def _ride(duels: list[Duel]) -> Iterable[Duel]:
    """Take each of the bike's next turns. Where two duels meet, the earlier one is kept."""
    reached = {
        (own, duel.rival._replace(board=own.board)): duel.first
        for duel in reversed(duels)
        for own, _ in turns(duel.own, SLACK)
    }
    return (Duel(own, rival, first) for (own, rival), first in reached.items())


def _answer(duel: Duel) -> Duel:
    rival = min((each for each, _ in turns(duel.rival, 0)), key=effort, default=duel.rival)
    return Duel(duel.own._replace(board=rival.board), rival, duel.first)


def _best(duels: Iterable[Duel], count: int) -> list[Duel]:
    return nsmallest(count, duels, key=Duel.deficit)
