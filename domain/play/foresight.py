"""Let a seat plan its next turn while others are still to move."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from domain.chance import RandomChance
from domain.events import Command
from domain.kit.game import AnyGame
from domain.messages import Refusal
from domain.play.sight import Sight
from domain.play.state import Foreseen, Play

LINES = 8  # The others' moves are tried this many times.
LONGEST = 100  # A line is given up after this many moves.


def can_plan(rules: AnyGame) -> bool:
    return bool(rules.suppose_turn or rules.guess or not rules.has_secrets)


def with_the_turn(play: Play, seat: int) -> Play:
    """Return the play as if it were the seat's turn.

    A game that can't give a seat the turn is played on at random, from what the seat knows. The
    seat may then plan any move that it had when its turn came.
    """
    if play.rules.eliminated and seat in play.rules.eliminated(play.state):
        raise Refusal("not_your_turn", "You have left this game.")
    if suppose := play.rules.suppose_turn:
        return play.changed(lambda state: suppose(state, seat))
    lines = range(LINES if can_plan(play.rules) else 0)
    found = (move for line in lines for move in _next_moves(play, seat, Random(line)))
    if not (moves := {repr(move): move for move in found}):
        raise Refusal("not_your_turn", "It is not your turn.")
    return replace(play, foreseen=Foreseen(seat, (*moves.values(),)))


def _next_moves(play: Play, seat: int, random: Random) -> Sequence[Command]:
    rules, known, chance = play.rules, play.seen(Sight(seat)), RandomChance(random)
    state = rules.guess(known, seat, random) if rules.guess else known
    for _ in range(LONGEST):
        if seat in (waiting := rules.waiting_for(state)):
            return rules.legal_moves(state, seat)
        if not (moves := waiting and rules.legal_moves(state, waiting[0])):
            break
        for event in [*rules.events_of(state, waiting[0], random.choice(moves), chance)]:
            state = rules.evolve(state, event)
    return ()
