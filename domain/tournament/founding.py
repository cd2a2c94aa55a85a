"""Setting a tournament up, and who runs it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.events import Event, Json, plain
from domain.messages import Refusal, invalid, msg, not_one_of
from domain.table.seating import agree_terms
from domain.tournament import events as e
from domain.tournament.entry import fill_from_waiting_list
from domain.tournament.state import Tournament
from domain.tournament.terms import Terms

MOST_ADMINS = 20
USUAL_TABLE = 4


def found(admin: str, game: str, options: Json, play: Any, **terms: Any) -> e.TournamentCreated:
    options = agree_terms(game, options, None).options
    sizes = GAMES[game].modes[options["mode"]].seats
    if max(sizes) < 2:
        raise invalid("options.mode", msg("A tournament needs a mode with opponents."))
    return e.TournamentCreated(game, options, play, _terms(terms, sizes), admin)


def change_terms(t: Tournament, changes: Json, seen: Tournament | None = None) -> list[Event]:
    terms = _terms(plain((seen or t).terms) | changes, t.table_sizes)
    if seen and seen.terms != t.terms:
        terms = _terms(_merged_terms(seen.terms, terms, t.terms), t.table_sizes)
    if terms == t.terms:
        return []
    t.require_running()
    before, after = t.terms.format, terms.format
    same_swiss = before.type == "swiss" and replace(after, rounds=before.rounds) == before
    only_rounds_to_come = same_swiss and (after.rounds or 0) > len(t.rounds)
    if t.rounds and after != before and not only_rounds_to_come:
        raise Refusal(
            "already_started",
            "Once a round is drawn, only the number of a Swiss’s rounds to come can change.",
        )
    return [e.TermsChanged(terms), *fill_from_waiting_list(replace(t, terms=terms))]


def add_admin(t: Tournament, player: str) -> list[Event]:
    if player not in t.admins and len(t.admins) >= MOST_ADMINS:
        raise Refusal(
            "too_many_admins", "A tournament has {most} admins at most.", most=MOST_ADMINS
        )
    return [] if player in t.admins else [e.AdminAdded(player)]


def remove_admin(t: Tournament, player: str) -> list[Event]:
    if t.admins == (player,):
        raise Refusal("last_admin", "A tournament needs one admin at least.")
    return [e.AdminRemoved(player)] if player in t.admins else []


def _terms(given: Json, sizes: Sequence[int]) -> Terms:
    chosen = given["format"]
    kind = chosen["type"]
    usual = max(n for n in sizes if n <= USUAL_TABLE or kind in ("knockout", "keirin"))
    size = usual if kind == "keirin" else chosen.get("table_size") or usual
    if size not in sizes:
        raise not_one_of("format.table_size", sizes)
    settled = {"type": kind, "table_size": size}
    if kind in ("swiss", "league"):
        if not chosen.get("rounds"):
            raise invalid("format.rounds", msg("Say how many rounds there are."))
        settled["rounds"] = chosen["rounds"]
    if kind == "knockout":
        settled["advance"] = chosen.get("advance") or size // 2
        if settled["advance"] >= size:
            raise invalid("format.advance", msg("Fewer must go on than sit at a table."))
    return msgspec.convert(plain(given | {"format": settled}), Terms)


def _merged_terms(seen: Terms, wanted: Terms, now: Terms) -> Json:
    """The terms as they are `now`, with only what the admin changed since they were `seen`."""
    before, mine, theirs = plain([seen, wanted, now])
    for terms in (before, mine, theirs):
        terms["scoring"]["points_by_size"] = terms["scoring"]["points_by_size"] or {}
    terms = _merged(before, mine, theirs)
    by_size = {size: each for size, each in terms["scoring"]["points_by_size"].items() if each}
    terms["scoring"]["points_by_size"] = by_size or None
    if wanted.format.type not in (seen.format.type, now.format.type):
        terms["format"] = mine["format"]  # the other format's numbers mean nothing in this one
    return dict(terms)


def _merged(before: Any, mine: Any, theirs: Any) -> Any:
    if mine == before:
        return theirs
    if not all(isinstance(each, dict) for each in (before, mine, theirs)):
        return mine
    return {key: _merged(before.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
