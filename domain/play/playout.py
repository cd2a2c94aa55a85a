"""A playout plays a game on in thought, and says what its outcome is worth to each seat."""

from collections.abc import Sequence
from functools import reduce
from random import Random
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from domain.chance import Chance, RandomChance
from domain.events import Command, Event
from domain.play.state import Play
from domain.result import Result

LONGEST = 300  # Random play may never end a game, so every playout stops after this many moves.
FAR_ENOUGH = 60  # After this many moves, the scores say more than further random play would.


class Playout:
    """A playout starts from what a seat knows and a guess at the rest. That seat moves first."""

    def __init__(self, view: Play, seat: int, random: Random, brief: bool) -> None:
        self._view, self._random, self._brief = view, random, brief
        self._rules, self._chance = view.rules, RandomChance(random)
        guess = view.rules.guess
        self._state = guess(view.state, seat, random) if guess else view.state
        self.mover, self.moves = seat, view.rules.legal_moves(view.state, seat)
        self.made: list[tuple[int, Command]] = []
        self.events: list[Event] = []

    def make(self, move: Command) -> None:
        """Make one of `moves`, and list the next mover's. There are none once it is over."""
        rules, before = self._rules, self._state
        events = [*rules.events_of(before, self.mover, move, self._chance)]
        for event in events:
            self._state = rules.evolve(self._state, event)
        self.made.append((self.mover, move))
        self.events += events
        if (waiting := rules.waiting_for(self._state)) and not self._stops(before, events):
            self.mover, self.moves = waiting[0], rules.legal_moves(self._state, waiting[0])
        else:
            self.moves = ()

    def finish(self) -> Play:
        """Make random moves until the playout is over, and return the play as it then stands."""
        while self.moves:
            self.make(self._random.choice(self.moves))
        return replace(self._view, state=self._state)

    def _stops(self, before: Any, events: Sequence[Event]) -> bool:
        """Say whether to stop. If brief, also stop at a scoring move that is late or that deals."""
        rules, length = self._rules, len(self.made)
        if length == LONGEST or (rules.result and rules.result(self._state)):
            return True
        if self._brief and rules.scores and (length >= FAR_ENOUGH or self._deals(events)):
            return rules.scores(self._state) != rules.scores(before)
        return False

    def _deals(self, events: Sequence[Event]) -> bool:
        """Say whether a move gave another seat a secret, as a new deal of cards or dice does."""
        return self._rules.has_secrets and any(
            (seats := event.seen_by()) and self.mover not in seats for event in events
        )


def worth_of_a_point(ends: Sequence[Play]) -> float:
    """Weigh points so that a usual lead in these games is worth 1, or -1 if low scores won."""
    leads = [(end.result, seat, _lead(end, seat)) for end in ends for seat in _seats(end)]
    if not (sizes := [abs(lead) for _, _, lead in leads if lead]):
        return 0
    losers_lead = sum(lead * (result.places[seat] - 1) for result, seat, lead in leads if result)
    return (-1 if losers_lead > 0 else 1) / fmean(sizes)


def payoffs(end: Play, point: float) -> list[float]:
    """Value a playout's end for each seat, by its result and its lead. An even game is worth 0."""
    result = end.result
    return [_verdict(result, seat) + point * _lead(end, seat) for seat in _seats(end)]


def after_move(play: Play, seat: int, move: Command, chance: Chance) -> Play:
    """Return the play with its state after a move. The seats' own folds are not kept up."""
    events = [*play.rules.events_of(play.state, seat, move, chance)]
    return replace(play, state=reduce(play.rules.evolve, events, play.state))


def side(play: Play, seat: int) -> list[int]:
    """List a seat and its partners."""
    if not (side_of := play.rules.side_of):
        return [seat]
    return [each for each in _seats(play) if side_of(play.state, each) == side_of(play.state, seat)]


def _verdict(result: Result | None, seat: int) -> float:
    if result is None or result.is_draw:
        return 0
    placing = (fmean(result.places) - result.places[seat]) / len(result.places)
    return placing + (0.5 if seat in result.winners else -0.5)


def _lead(play: Play, seat: int) -> float:
    """Return how far the mean score of a seat's side is above that of the other seats."""
    if not play.rules.scores:
        return 0
    scores, ours = [score or 0 for score in play.rules.scores(play.state)], side(play, seat)
    theirs = [score for each, score in enumerate(scores) if each not in ours]
    return fmean([scores[each] for each in ours]) - fmean(theirs or [0])


def _seats(play: Play) -> range:
    return range(play.setting.seats)
