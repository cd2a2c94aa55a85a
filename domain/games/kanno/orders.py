"""Say when a standing order no longer does what its side meant."""

from collections.abc import Sequence

from domain.games.kanno.commands import March
from domain.games.kanno.sides import SIDE_WORDS, SIDES
from domain.games.kanno.war import War
from domain.kit import Command, Message, msg


def calls_off(then: War, now: War, seat: int, moves: Sequence[Command]) -> Message | None:
    side = SIDES[seat]
    if (then.turn, then.phase) != (now.turn, now.phase):
        return msg("The phase for which you gave it has ended.")
    if not now.marches_left[side]:
        return msg("You have no more goes in this phase, and an order lapses with its phase.")
    watched = dict.fromkeys(then.held_by(side), msg("which you hold"))
    watched |= {unit.area: msg("where you stand") for unit in then.units if unit.side == side}
    watched |= {
        move.to: msg("where you were to march") for move in moves if isinstance(move, March)
    }
    # A unit marches once in a phase, so the two positions show every march between them.
    was = {unit.id: unit.area for unit in then.units}
    for unit in now.units:
        if unit.side != side and unit.area != was[unit.id] and unit.area in watched:
            names = {"side": SIDE_WORDS[unit.side], "area": now.realm.areas[unit.area].name}
            return msg("{side} has entered {area}, {why}.", why=watched[unit.area], **names)
    return None
