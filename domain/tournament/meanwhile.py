"""Requests from an admin who last saw an earlier version of the tournament, `seen`."""

from typing import Any

from domain.events import Json, plain
from domain.messages import Refusal
from domain.tournament.state import Tournament
from domain.tournament.terms import Terms


def merged_terms(seen: Terms, wanted: Terms, now: Terms) -> Json:
    """The terms as they are `now`, with only what the admin changed."""
    before, mine, theirs = plain([seen, wanted, now])
    for terms in (before, mine, theirs):
        terms["scoring"]["points_by_size"] = terms["scoring"]["points_by_size"] or {}
    terms = _merged(before, mine, theirs)
    by_size = {size: each for size, each in terms["scoring"]["points_by_size"].items() if each}
    terms["scoring"]["points_by_size"] = by_size or None
    if wanted.format.type not in (seen.format.type, now.format.type):
        terms["format"] = mine["format"]  # the other format's numbers mean nothing in this one
    return dict(terms)


def require_same_seats(t: Tournament, seen: Tournament | None, number: int) -> None:
    if seen and _seats(seen, number) != _seats(t, number):
        stale = Refusal("stale_version", "This round has changed meanwhile. Look at it again.")
        raise stale.with_facts(version=t.version)


def require_same_result(t: Tournament, seen: Tournament | None, number: int, table: int) -> None:
    if seen and seen.heat(number, table).places != t.heat(number, table).places:
        stale = Refusal(
            "stale_version", "Another result has come in for this table. Look at it first."
        )
        raise stale.with_facts(version=t.version)


def _seats(t: Tournament, number: int) -> object:
    """A round that was withdrawn and drawn again is another, even with the same seats."""
    tables = [[heat.entrants for heat in each.heats] for each in t.rounds if each.number == number]
    return tables, t.withdrawals(number)


def _merged(before: Any, mine: Any, theirs: Any) -> Any:
    if mine == before:
        return theirs
    if not all(isinstance(each, dict) for each in (before, mine, theirs)):
        return mine
    return {key: _merged(before.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
