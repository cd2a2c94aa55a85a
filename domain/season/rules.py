"""What a season's admins may do."""

from collections.abc import Sequence

import msgspec

from domain.events import Event, Json, plain
from domain.messages import Refusal, invalid, msg
from domain.season import events as e
from domain.season.standings import Finish, people
from domain.season.state import Season

MOST_ADMINS = 20
MOST_TOURNAMENTS = 60
MOST_RULINGS = 1000


def change(s: Season, changes: Json) -> list[Event]:
    terms = msgspec.convert(plain(s.terms) | changes, e.SeasonTerms)
    return [] if terms == s.terms else [e.SeasonChanged(terms)]


def add_admin(s: Season, player: str) -> list[Event]:
    if player not in s.admins and len(s.admins) >= MOST_ADMINS:
        raise Refusal("too_many_admins", "A season has {most} admins at most.", most=MOST_ADMINS)
    return [] if player in s.admins else [e.SeasonAdminAdded(player)]


def remove_admin(s: Season, player: str) -> list[Event]:
    if s.admins == (player,):
        raise Refusal("last_admin", "A season needs one admin at least.")
    return [e.SeasonAdminRemoved(player)] if player in s.admins else []


def count(s: Season, tournament: str, game: str, *, private: bool, its_admin: bool) -> list[Event]:
    if private and not its_admin:
        raise Refusal("not_an_admin", "Only its own admins can have a private tournament counted.")
    if game != s.game:
        raise Refusal("wrong_game", "That tournament is of another game.")
    if tournament in s.tournaments and (s.tournaments[tournament] or not its_admin):
        return []
    if tournament not in s.tournaments and len(s.tournaments) >= MOST_TOURNAMENTS:
        raise Refusal(
            "too_many_tournaments",
            "A season has {most} tournaments at most.",
            most=MOST_TOURNAMENTS,
        )
    return [e.TournamentCounted(tournament, its_admin)]


def uncount(s: Season, tournament: str) -> list[Event]:
    return [e.TournamentUncounted(tournament)] if tournament in s.tournaments else []


def merge(s: Season, entries: Sequence[str], finishes: Sequence[Finish]) -> list[Event]:
    _require_known(s, entries, finishes)
    theirs = [each for each in people(s, finishes) if {one.entry for one in each} & {*entries}]
    _require_one_person([finish for each in theirs for finish in each])
    return [e.PeopleMerged(tuple(entries))] if len(theirs) > 1 else []


def split(s: Season, entries: Sequence[str], finishes: Sequence[Finish]) -> list[Event]:
    _require_known(s, entries, finishes)
    _require_one_person([each for each in finishes if each.entry in entries])
    alone = any({one.entry for one in each} == {*entries} for each in people(s, finishes))
    return [] if alone else [e.PersonSplit(tuple(entries))]


def _require_known(s: Season, entries: Sequence[str], finishes: Sequence[Finish]) -> None:
    if not {*entries} <= {each.entry for each in finishes}:
        raise invalid("entries", msg("Name only results that are in the standings."))
    if len(s.rulings) >= MOST_RULINGS:
        raise Refusal(
            "too_many_merges", "A season has {most} merges and splits at most.", most=MOST_RULINGS
        )


def _require_one_person(finishes: Sequence[Finish]) -> None:
    if len({each.tournament for each in finishes}) < len(finishes):
        raise Refusal(
            "same_tournament", "They were in the same tournament, so they are two people."
        )
