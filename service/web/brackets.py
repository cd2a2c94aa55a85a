"""Lay a knockout's rounds out as brackets, for the page, the projector and paper alike."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.messages import Message, msg
from projections.tournament_views import RoundView, TableView


class Column(NamedTuple):
    round: RoundView
    tables: list[TableView]
    byes: list[str]


class Bracket(NamedTuple):
    name: str
    title: Message
    columns: list[Column]


def brackets(rounds: Sequence[RoundView], *, double: bool) -> list[Bracket]:
    """Return the one bracket or, in double elimination, the winners' and the losers'."""
    stages = [each for each in rounds if each.stage != "round"]
    sides = [
        ("bracket", msg("Winners’ bracket") if double else msg("Bracket"), False),
        ("losers", msg("Losers’ bracket"), True),
    ]
    laid_out = (
        Bracket(name, title, [c for each in stages if (c := _column(each, lower=lower)).tables])
        for name, title, lower in sides
    )
    return [each for each in laid_out if each.columns]


def _column(round_: RoundView, *, lower: bool) -> Column:
    beaten = set(round_.beaten)
    tables = [each for each in round_.tables if (each.bracket == "losers") == lower]
    return Column(round_, tables, [each for each in round_.byes if (each in beaten) == lower])
