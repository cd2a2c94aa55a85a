"""The decider of seasons holds what their admins may do."""

from collections.abc import Collection, Sequence

import msgspec

from domain.decider import Context, Decider
from domain.events import Command, Event, plain
from domain.messages import Refusal, invalid, msg, not_found
from domain.season import commands as c
from domain.season import events as e
from domain.season.people import Finish, Results, people
from domain.season.state import Ruling, Season, replay, tournament_of
from domain.tournament.founding import require_fitting_name

MOST_ADMINS = 20
MOST_TOURNAMENTS = 60
MOST_RULINGS = 1000
MOST_RULED_ON = 120  # Each tournament that a merge or a split names is read for the standings.
MOST_CHANGES = 2000
_ALWAYS_ALLOWED = e.TournamentUncounted | e.SeasonAdminRemoved | e.SeasonHidden | e.SeasonDeleted


def decide(s: Season | None, command: Command, context: Context[None]) -> list[Event]:
    by = context.by
    if isinstance(command, c.Create) and by:
        require_fitting_name(command.game, command.terms.game_name)
        return [] if s else [e.SeasonCreated(command.game, command.terms, by)]
    if s and s.deleted and isinstance(command, c.Delete) and not by:
        return []
    if not s or s.deleted:
        raise not_found()
    own = isinstance(command, c.Uncount) and command.its_private_admin and command.tournament
    if by and own not in s.tournaments:
        if not s.is_seen_by(by):
            raise not_found()
        require_admin(s, by)
    events = _apply_rule(s, command)
    if s.version >= MOST_CHANGES and not all(isinstance(each, _ALWAYS_ALLOWED) for each in events):
        raise Refusal(
            "too_many_changes", "A season can be changed {most} times at most.", most=MOST_CHANGES
        )
    return events


SEASON_DECIDER = Decider[Season, None](initial=None, decide=decide, evolve=replay)


def require_admin(s: Season, player: str | None) -> None:
    if player not in s.admins:
        raise Refusal("not_an_admin", "Only an admin of this season can do that.")


def _apply_rule(s: Season, command: Command) -> list[Event]:
    match command:
        case c.ChangeTerms(changes):
            terms = msgspec.convert(plain(s.terms) | changes, e.SeasonTerms)
            require_fitting_name(s.game, terms.game_name)
            return [] if terms == s.terms else [e.SeasonChanged(terms)]
        case c.Delete():
            return [e.SeasonDeleted()]
        case c.Hide(hidden):
            return [] if s.hidden == hidden else [e.SeasonHidden(hidden)]
        case c.AddAdmin(player):
            return add_admin(s, player)
        case c.RemoveAdmin(player):
            return remove_admin(s, player)
        case c.Count():
            return count(s, command)
        case c.Uncount(tournament):
            return [e.TournamentUncounted(tournament)] if tournament in s.tournaments else []
        case c.Merge(entries, results, bearers):
            return merge(s, entries, results, bearers)
        case c.Split(entries, results):
            return split(s, entries, results)
        case c.KeepTogether(player, results):
            return keep_together(s, player, results)
    raise TypeError(f"a season has no rule for {command.type}")


def add_admin(s: Season, player: str) -> list[Event]:
    if player not in s.admins and len(s.admins) >= MOST_ADMINS:
        raise Refusal("too_many_admins", "A season has {most} admins at most.", most=MOST_ADMINS)
    return [] if player in s.admins else [e.SeasonAdminAdded(player)]


def remove_admin(s: Season, player: str) -> list[Event]:
    if s.admins == (player,):
        raise Refusal("last_admin", "A season needs one admin at least.")
    return [e.SeasonAdminRemoved(player)] if player in s.admins else []


def count(s: Season, command: c.Count) -> list[Event]:
    tournament, its_admin = command.tournament, command.its_admin
    if command.private and not its_admin:
        raise Refusal("not_an_admin", "Only its own admins can have a private tournament counted.")
    if not command.same_game:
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


def merge(
    s: Season, entries: Sequence[str], results: Results, bearers: Collection[str] | None = None
) -> list[Event]:
    _require_known(s, entries, results)
    theirs = [each for each in people(s, results) if not each.entries.isdisjoint(entries)]
    finishes = [finish for each in theirs for finish in each.finishes]
    _require_one_person(finishes)
    named_after = None
    if bearers is not None:
        if not (named := [each.entry for each in finishes if each.entry in bearers]):
            raise invalid("name", msg("Choose a name that one of these people has played under."))
        named_after = next((each for each in entries if each in named), named[-1])
    if len(theirs) == 1 and named_after in (None, theirs[0].named_after):
        return []
    # All their results are named, so that correcting the name on one of them loses no other.
    entries = [*entries, *(each.entry for each in finishes)]
    _require_known(s, entries, results)
    return [e.PeopleMerged(tuple(dict.fromkeys(entries)), named_after)]


def keep_together(s: Season, player: str, results: Results) -> list[Event]:
    joined = (
        tuple(finish.entry for finish in each.finishes)
        for each in people(s, results)
        if {finish.player for finish in each.finishes} >= {player, None}
    )
    return [e.PeopleMerged(each) for each in joined if Ruling(True, each) not in s.rulings]


def split(s: Season, entries: Sequence[str], results: Results) -> list[Event]:
    _require_known(s, entries, results)
    _require_one_person([each for each in results.counted if each.entry in entries])
    alone = any({one.entry for one in each.finishes} == {*entries} for each in people(s, results))
    return [] if alone else [e.PersonSplit(tuple(entries))]


def _require_known(s: Season, entries: Sequence[str], results: Results) -> None:
    if not {*entries} <= {each.entry for each in results.counted}:
        raise invalid("entries", msg("Name only results that are in the standings."))
    if len(s.rulings) >= MOST_RULINGS:
        raise Refusal(
            "too_many_merges", "A season has {most} merges and splits at most.", most=MOST_RULINGS
        )
    if len(s.ruled_on | {*map(tournament_of, entries)}) > MOST_RULED_ON:
        raise Refusal(
            "too_many_merges",
            "A season’s merges and splits can name {most} tournaments at most.",
            most=MOST_RULED_ON,
        )


def _require_one_person(finishes: Sequence[Finish]) -> None:
    if len({each.tournament for each in finishes}) < len(finishes):
        raise Refusal(
            "same_tournament", "They were in the same tournament, so they are two people."
        )
