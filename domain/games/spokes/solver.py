"""Search for a way to win a solo race."""

from heapq import heapify, heappop, heappush
from typing import NamedTuple

from domain.games.spokes.commands import PlaceBike
from domain.games.spokes.race import Race
from domain.games.spokes.sketch import EMPTY, Move, Sketch, command_for, effort, sketch_of, turns
from domain.games.spokes.wheel import SLOTS
from domain.kit import Command

BUDGET = 3000  # The search tries this many positions.
USUAL_SPOKES = 200  # On a track with more spokes a position costs more, so fewer are tried.
SLACK = 2  # A turn that ends more spokes than this behind the furthest is not tried.
HANDICAP = 1.5  # These spokes are added, so that a short last stretch doesn't look too easy.

_Moves = tuple[Move, ...]


class Plan(NamedTuple):
    to_go: int  # This many spokes are left at the end of the line, so 0 is a win.
    line: list[Command]


def solve(race: Race) -> list[Command] | None:
    """Return commands that win the race, if the search finds any."""
    if race.mode != "solo" or race.turn is None:
        return None
    found = plan(race)
    return None if found.to_go else found.line


def plan(race: Race) -> Plan:
    """Return the first win found, or else the line that gets nearest to the finish.

    The search is best-first, and a position's rank doesn't depend on where the search began. So
    one move along a winning line it has less to try before the win, and needs no memory of it.
    """
    space = race.bikes[0].space
    starts = [sketch_of(race, 0, each) for each in ([space] if space else race.track.start_spaces)]
    queue: list[tuple[float, Sketch, str, _Moves]]
    queue = [(_rank(start), start, start.spot.space, ()) for start in starts]
    heapify(queue)
    seen, best = set(starts), queue[0]
    for _ in range(BUDGET * USUAL_SPOKES // max(USUAL_SPOKES, len(race.colours))):
        if not queue or not best[1].spot.to_go:
            break
        _, sketch, origin, moves = heappop(queue)
        for after, move in turns(sketch, SLACK):
            if after in seen:
                continue
            seen.add(after)
            entry = (_rank(after), after, origin, (*moves, move))
            if after.spot.to_go < best[1].spot.to_go:
                best = entry
            if after.wheel.count(EMPTY) < SLOTS:
                heappush(queue, entry)
    _, end, origin, moves = best
    placing: list[Command] = [] if space else [PlaceBike(origin)]
    return Plan(end.spot.to_go, placing + [command_for(race, 0, move) for move in moves])


def _rank(sketch: Sketch) -> float:
    """Return the pace needed from here, which is the effort left for each spoke in hand."""
    in_hand = SLOTS - sketch.wheel.count(EMPTY) + (sketch.supply or 0).bit_count()
    return (effort(sketch) + HANDICAP) / (in_hand + 1)
