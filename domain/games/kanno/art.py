"""A war's templates draw and word things with these."""

from domain.games.kanno.combat import HITS_FROM
from domain.games.kanno.picture.board import badge, battle_mark
from domain.games.kanno.reports import losses, outcome
from domain.games.kanno.sides import SIDE_WORDS

__all__ = ["SIDE_WORDS", "badge", "battle_mark", "is_hit", "losses", "outcome", "percent"]


def is_hit(die: int) -> bool:
    return die >= HITS_FROM


def percent(chance: float) -> str:
    """Round a chance, but never to a certainty."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"
