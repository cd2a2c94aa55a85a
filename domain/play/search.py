"""An information-set Monte Carlo tree search chooses a move for any game, from its rules alone.

docs/contributors/search.md says how it works, and how well.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from math import sqrt
from random import Random

from msgspec.msgpack import encode

from domain.chance import DiceAhead, NoChance
from domain.events import Command, Event
from domain.play.playout import Playout, after_move, payoffs, side, worth_of_a_point
from domain.play.sight import Sight
from domain.play.state import Play

TRIALS = 5  # This many whole playouts come first, to show what a point is worth.
CURIOSITY = 0.8  # It weighs trying a move that is little known against repeating a good one.
OPTIMISM = 0.2  # An untried move is taken to beat the mean by this at the root, and trail it below.
TRUST_IN_OPTIMISM = 4  # That belief counts for this many playouts.
TRUST_IN_LATER = 50  # What a move paid when it was made at any later time counts for this many.

Key = tuple[type, bytes]


def search(
    view: Play,
    seat: int,
    playouts: int,
    random: Random,
    in_time: Callable[[], bool],
    advice: Command | None = None,
) -> Command:
    """Choose a move, given a play whose state is only what the seat knows.

    The search keeps to `advice` unless it finds a move that is clearly better.
    """

    def times(count: int) -> Iterator[int]:
        return takewhile(lambda _: in_time(), range(count))

    if win := next(_sure_wins(view, seat), None):
        return win
    trials = [Playout(view, seat, random, brief=False).finish() for _ in times(TRIALS)]
    root, point = _Node(OPTIMISM, advice), worth_of_a_point(trials)
    tree = defaultdict[tuple[int, tuple[Key, ...]], _Node](_Node, {(seat, ()): root})
    for _ in times(playouts):
        playout, path = Playout(view, seat, random, brief=True), list[_Node]()
        while playout.moves and (not path or path[-1].all.count):
            # A node stands for all that its mover has seen, so no choice can rest on a secret.
            seen = filter(Sight(playout.mover).sees, playout.events)
            path.append(tree[playout.mover, tuple(map(_key, seen))])
            playout.make(path[-1].pick(playout.moves, random))
        paid = payoffs(playout.finish(), point)
        for depth, node in enumerate(path):
            mover = playout.made[depth][0]
            node.learn([move for by, move in playout.made[depth:] if by == mover], paid[mover])
    ranked = root.ranked(view.rules.legal_moves(view.state, seat))
    safe = (move for move in ranked if not in_time() or not _loses_at_once(view, seat, move))
    return next(safe, ranked[0])


@dataclass(slots=True)
class _Tally:
    count: int = 0
    total: float = 0

    def add(self, payoff: float) -> None:
        self.count += 1
        self.total += payoff

    def mean(self, belief: float, trust: int) -> float:
        """Return the mean payoff, as if `trust` more playouts had each paid `belief`."""
        return (self.total + trust * belief) / (self.count + trust)


class _Node:
    """A node holds what one seat's moves have paid it, at one point of the game as it sees it."""

    def __init__(self, optimism: float = -OPTIMISM, advice: Command | None = None) -> None:
        self.all, self._optimism, self._advice = _Tally(), optimism, advice and _key(advice)
        self._now = defaultdict[Key, _Tally](_Tally)  # The move was made here.
        self._later = defaultdict[Key, _Tally](_Tally)  # It was made here, or at any time after.

    def pick(self, moves: Sequence[Command], random: Random) -> Command:
        """Pick the move to try, by PUCT with RAVE.

        Each kind of command gets an equal share of the curiosity, so that one call or pass is not
        lost among fifty bids. The advice gets twice as much as all the moves together.
        """
        kinds, hope = Counter(map(type, moves)), self.all.mean(0, 1) + self._optimism
        curiosity = CURIOSITY * sqrt(self.all.count + 1)

        def promise(move: Command) -> tuple[float, float]:
            key = _key(move)
            now, belief = self._now[key], self._later[key].mean(hope, TRUST_IN_OPTIMISM)
            share = 1 / (len(kinds) * kinds[type(move)]) + 2 * (key == self._advice)
            bonus = curiosity * share / (now.count + 1)
            return now.mean(belief, TRUST_IN_LATER) + bonus, random.random()

        return max(moves, key=promise)

    def learn(self, moves: Sequence[Command], payoff: float) -> None:
        """Note a playout's payoff, given all the moves that this seat made in it from here on."""
        self.all.add(payoff)
        self._now[_key(moves[0])].add(payoff)
        for key in set(map(_key, moves)):
            self._later[key].add(payoff)

    def ranked(self, moves: Sequence[Command]) -> list[Command]:
        """Put the moves that were tried most often first."""

        def merit(move: Command) -> tuple[int, float, bool]:
            key = _key(move)
            return self._now[key].count, self._now[key].total, key == self._advice

        return sorted(moves, key=merit, reverse=True)


def _key(value: Command | Event) -> Key:
    """Make a key of a command or an event, which can't be one itself if it holds a list."""
    return type(value), encode(value)


def _sure_wins(play: Play, seat: int) -> Iterator[Command]:
    """Yield the moves that win for the seat's side alone, whatever the dice and the secrets."""
    if play.setting.seats == 1 and play.rules.scores:
        return  # A lone player is out for the best score, and not for the soonest end.
    for move in play.rules.legal_moves(play.state, seat):
        result = (after := _surely_after(play, seat, move)) and after.result
        if result and seat in result.winners and {*result.winners} <= {*side(play, seat)}:
            yield move


def _loses_at_once(play: Play, seat: int, move: Command) -> bool:
    """Say whether a move surely loses, or leaves a rival a sure win."""
    if not (after := _surely_after(play, seat, move)):
        return False
    if result := after.result:
        return seat not in result.winners and not result.is_draw
    rivals = [each for each in after.waiting_for if each not in side(after, seat)]
    return any(any(_sure_wins(after, rival)) for rival in rivals)


def _surely_after(play: Play, seat: int, move: Command) -> Play | None:
    """Return the play after a move, or None if that may rest on chance or on a secret."""
    if not play.rules.has_secrets:
        with suppress(DiceAhead):
            return after_move(play, seat, move, NoChance())
    return None
