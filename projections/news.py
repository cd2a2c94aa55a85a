"""Pick out the lines of a history that are news to a reader."""

from collections.abc import Sequence

from domain.kit.game import AnyGame
from domain.play.story import story_of
from projections.history import Line

MOST_QUICK_MOVES = 21


def since_last_turn(history: Sequence[Line], seats: Sequence[int]) -> list[Line]:
    """Return the lines that stand since a player last moved by hand, and what that set off."""
    missed: list[Line] = []
    for line in reversed(history):
        unattended = line.automatic or line.standing_order or line.consequence
        if line.seat in seats and line.is_move and not unattended:
            break
        if not line.undone:
            missed.append(line)
    return missed[::-1]


def last_turn(history: Sequence[Line]) -> list[Line]:
    """Return the moves that one seat has just made and their consequences, if those came last."""
    found: list[Line] = []
    for line in reversed(history):
        sets_off_more = found and line.consequence and not found[-1].consequence
        if not line.is_move or line.undone or line.seat != history[-1].seat or sets_off_more:
            break
        found.append(line)
    return found[::-1]


def highlights(history: Sequence[Line], rules: AnyGame) -> list[Line]:
    """Return the lines that a game shows on its board, from the latest command that has any."""
    kinds = story_of(rules).highlights
    found: list[Line] = []
    for line in reversed(history if kinds else ()):
        if line.kind in kinds:
            found.append(line)
        if found and not line.consequence:
            break
    return found[::-1]


def all_highlights(lines: Sequence[Line], rules: AnyGame) -> list[Line]:
    return [line for line in lines if line.kind in story_of(rules).highlights]


def quick_moves(history: Sequence[Line], after: int) -> list[Line]:
    """Return the line before a version's moves and then those, if nobody paused between them."""
    lines = [line for line in history if line.is_move and not line.undone]
    moves = [line for line in lines if line.version > after and not line.consequence]
    if sum(line.automatic or line.standing_order for line in moves) < 2:
        return []
    moves = moves[-MOST_QUICK_MOVES:]
    return [line for line in lines if line.version < moves[0].version][-1:] + moves
