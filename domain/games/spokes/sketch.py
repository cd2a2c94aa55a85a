"""A sketch is a compact model of one rider alone on the track, so that a search can be fast."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from operator import eq, itemgetter
from typing import NamedTuple

from domain.games.spokes.commands import TakeTurn
from domain.games.spokes.race import FINISH, Race
from domain.games.spokes.track import Track
from domain.games.spokes.wheel import COLOURS, in_reach

EMPTY = len(COLOURS)  # This number stands for an empty slot.
NO_MARKER = -1
MOST_RIDES = 150  # Only a given board that is nearly all of one colour has more rides in it.
DETOUR = 1  # A ride may stray this many spokes further from the finish than it began.
GROOVE = 0.3  # Two spokes of one colour in a row on the way ahead are worth this many spokes.

_NUMBER = {None: EMPTY} | {colour: number for number, colour in enumerate(COLOURS)}
_BYTE = [bytes([number]) for number in range(EMPTY + 1)]

Trail = tuple["Spot", "Trail | None"]  # A trail is a route, linked from its end backwards.
Move = tuple[int, int, Trail]  # A move is a slot, the spoke to swap, and a route.


class Spot:
    """A spot is a space on one lap. It caches all that a search asks about it."""

    def __init__(self, track: Track, space: str, crossings: int) -> None:
        self.track, self.space, self.crossings = track, space, crossings
        self.to_go = track.distance(space, FINISH - crossings)
        self.links: list[tuple[Spot, int]] = []
        self.way: Callable[[bytes], tuple[int, ...]] | None = None

    def __lt__(self, other: "Spot") -> bool:
        return (self.space, self.crossings) < (other.space, other.crossings)

    def onward(self) -> list[tuple["Spot", int]]:
        """Return each neighbour and the spoke that leads there, nearest to the finish first."""
        if not self.links and self.to_go:
            links = self.track.links[self.space].values()
            spots = [(spot_at(self.track, to, self.crossings + c), n) for to, n, c in links]
            self.links = sorted(spots, key=lambda link: link[0].to_go)
        return self.links

    def grooves(self, board: bytes) -> int:
        """Count how often two spokes in a row share a colour, on a shortest way to the finish."""
        if self.to_go < 2:
            return 0
        if not self.way:
            spokes, spot = [], self
            while spot.to_go:
                spot, spoke = spot.onward()[0]
                spokes.append(spoke)
            self.way = itemgetter(*spokes)
        colours = self.way(board)
        return sum(map(eq, colours, colours[1:]))


class Sketch(NamedTuple):
    spot: Spot
    board: bytes  # It holds the number of each spoke's colour.
    wheel: bytes
    marker: int
    burst: bool
    supply: int | None  # In solo, it has a bit for each colour in the supply.


def spot_at(track: Track, space: str, crossings: int) -> Spot:
    spots = _spots(track)
    return spots.get((space, crossings)) or spots.setdefault(
        (space, crossings), Spot(track, space, crossings)
    )


def sketch_of(race: Race, number: int, space: str | None = None) -> Sketch:
    """Sketch a bike where it stands or, if it is yet to be placed, on the given space."""
    bike = race.bikes[number]
    space = bike.space or space
    assert space
    return Sketch(
        spot_at(race.track, space, bike.crossings),
        bytes(map(_NUMBER.__getitem__, race.colours)),
        bytes(map(_NUMBER.__getitem__, bike.wheel)),
        NO_MARKER if bike.marker is None else bike.marker,
        bike.burst,
        sum(1 << _NUMBER[colour] for colour in race.supply) if race.mode == "solo" else None,
    )


def effort(sketch: Sketch) -> float:
    """Return the spokes to go, less what the colours ahead and a burst in hand will save."""
    spot = sketch.spot
    return spot.to_go and spot.to_go - GROOVE * (spot.grooves(sketch.board) + sketch.burst)


def turns(sketch: Sketch, slack: int) -> Iterator[tuple[Sketch, Move]]:
    """Yield the outcome and move of each turn that ends within `slack` spokes of the furthest."""
    spot, board, wheel, marker, burst, supply = sketch
    slots = _in_reach(wheel, marker)
    found = {colour: _rides(spot, board, colour, burst) for colour in {wheel[n] for n in slots}}
    limit = slack + min((ride[0].to_go for rides in found.values() for ride in rides), default=0)
    for slot in slots:
        for end, spoke, kept, _, before in found[wheel[slot]]:
            if end.to_go > limit:
                continue
            taken, left = board[spoke], supply
            if supply is not None:
                left = supply & ~(1 << taken)
                taken = EMPTY if left == supply else taken
            laid = board[:spoke] + _BYTE[wheel[slot]] + board[spoke + 1 :]
            refilled = wheel[:slot] + _BYTE[taken] + wheel[slot + 1 :]
            yield Sketch(end, laid, refilled, slot, kept, left), (slot, spoke, before)


def command_for(race: Race, number: int, move: Move) -> TakeTurn:
    slot, spoke, end = move
    spaces: list[str] = []
    trail: Trail | None = end
    while trail:
        spot, trail = trail
        spaces.append(spot.space)
    return TakeTurn(slot, race.track.spokes[spoke], tuple(reversed(spaces)), number)


# A ride holds its end, the spoke placed, whether a burst is left, the spokes ridden and the route.
_Ride = tuple[Spot, int, bool, int, Trail]


def _rides(start: Spot, board: bytes, colour: int, burst: bool) -> list[_Ride]:
    """List the rides that `routes.rides` would, less those that stray backwards."""
    queue: list[_Ride] = [(start, -1, burst, 0, (start, None))]
    seen = {(start, -1, burst)}
    furthest = start.to_go + DETOUR
    for spot, placed, kept, ridden, trail in queue:
        for to, spoke in spot.links or spot.onward():
            if to.to_go > furthest:
                break
            if board[spoke] == colour:
                way = (to, placed, kept)
            elif placed < 0:
                way = (to, spoke, kept)
                if kept and (to, placed, False) not in seen:
                    seen.add((to, placed, False))
                    queue.append((to, placed, False, ridden | 1 << spoke, (to, trail)))
            elif kept:
                way = (to, placed, False)
            else:
                continue
            if way not in seen and not ridden >> spoke & 1:
                seen.add(way)
                queue.append((*way, ridden | 1 << spoke, (to, trail)))
        if len(queue) > MOST_RIDES:
            break
    return [ride for ride in queue if ride[1] >= 0]


@lru_cache(maxsize=16)
def _spots(track: Track) -> dict[tuple[str, int], Spot]:
    return {}


@cache
def _reach(filled: tuple[bool, ...], marker: int) -> list[int]:
    wheel = tuple(COLOURS[0] if full else None for full in filled)
    return in_reach(wheel, None if marker == NO_MARKER else marker)


def _in_reach(wheel: bytes, marker: int) -> list[int]:
    return _reach(tuple(map(EMPTY.__ne__, wheel)), marker)
