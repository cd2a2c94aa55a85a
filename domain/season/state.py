"""A season as it stands, and how events change it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.events import Event
from domain.log import Entry
from domain.season import events as e


class Season(Struct, frozen=True):
    game: str
    terms: e.SeasonTerms
    admins: tuple[str, ...]
    created_at: int
    version: int = 1
    tournaments: dict[str, bool] = {}  # whether an admin of each had it counted
    rulings: tuple[tuple[bool, tuple[str, ...]], ...] = ()  # in order: whether a merge, and of what
    deleted: bool = False


def replay(season: Season | None, entries: Iterable[Entry]) -> Season:
    for entry in entries:
        if isinstance(new := entry.event, e.SeasonCreated):
            season = Season(new.game, new.terms, (new.admin,), entry.at)
        assert season
        season = replace(evolve(season, entry.event), version=entry.version)
    assert season
    return season


def evolve(s: Season, event: Event) -> Season:
    match event:
        case e.SeasonChanged(terms):
            return replace(s, terms=terms)
        case e.SeasonAdminAdded(player):
            return replace(s, admins=(*s.admins, player))
        case e.SeasonAdminRemoved(player):
            return replace(s, admins=tuple(each for each in s.admins if each != player))
        case e.TournamentCounted(tournament, by_its_admin):
            return replace(s, tournaments=s.tournaments | {tournament: by_its_admin})
        case e.TournamentUncounted(gone):
            return replace(s, tournaments={k: v for k, v in s.tournaments.items() if k != gone})
        case e.PeopleMerged(entries) | e.PersonSplit(entries):
            return replace(s, rulings=(*s.rulings, (isinstance(event, e.PeopleMerged), entries)))
        case e.SeasonDeleted():
            return replace(s, deleted=True)
    return s
