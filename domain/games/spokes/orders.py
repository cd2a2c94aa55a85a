"""Say when a standing order no longer does what its rider meant."""

from collections.abc import Sequence
from functools import reduce

from domain.games.spokes.commands import TakeTurn
from domain.games.spokes.race import Bike, Race, evolve
from domain.games.spokes.turn import take_turn
from domain.kit import Command, Message, msg


def calls_off(then: Race, now: Race, seat: int, moves: Sequence[Command]) -> Message | None:
    if not (move := next((each for each in moves if isinstance(each, TakeTurn)), None)):
        return None
    meant, found = _ridden(then, seat, move), _ridden(now, seat, move)
    if found.space != meant.space:
        return msg("It would end on {space}, not on {meant}.", space=found.space, meant=meant.space)
    if found.burst == meant.burst:
        return None
    return msg("It would end with a burst.") if found.burst else msg("It would end with no burst.")


def _ridden(race: Race, seat: int, turn: TakeTurn) -> Bike:
    after = reduce(evolve, take_turn(race, seat, turn), race)
    assert after.last_bike is not None
    return after.bikes[after.last_bike]
