"""This is a season's state, and how events change it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.events import Event
from domain.log import Entry
from domain.season import events as e

MOST_REMEMBERED = 60  # This many tournaments are remembered after being taken off.


class Ruling(Struct, frozen=True):
    """An admin has merged these entries' people, or has split the entries off."""

    merges: bool
    entries: tuple[str, ...]
    named_after: str | None = None


class Season(Struct, frozen=True):
    game: str
    terms: e.SeasonTerms
    admins: tuple[str, ...]
    created_at: int
    version: int = 1
    tournaments: dict[str, bool] = {}  # Each says whether an admin of it had it counted.
    rulings: tuple[Ruling, ...] = ()
    taken_off: tuple[str, ...] = ()  # The latest of these still show who is the same person.
    deleted: bool = False
    hidden: bool = False  # A moderator has hidden it.
    terms_set_at: tuple[int, ...] = (1,)  # These are the versions that hold its terms.

    def is_seen_by(self, player: str | None, moderator: bool = False) -> bool:
        return not self.deleted and (not self.hidden or player in self.admins or moderator)

    @property
    def ruled_on(self) -> set[str]:
        """Return the tournaments that a merge or a split names, even those that were taken off."""
        return {tournament_of(entry) for each in self.rulings for entry in each.entries}

    @property
    def remembered(self) -> set[str]:
        """Return the tournaments that show who is the same person, even if they don't count."""
        return self.ruled_on.union(self.taken_off)


def entry_id(tournament: str, name_id: str) -> str:
    return f"{tournament}.{name_id}"


def tournament_of(entry: str) -> str:
    return entry.partition(".")[0]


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
            return replace(s, terms=terms, terms_set_at=(*s.terms_set_at, s.version + 1))
        case e.SeasonAdminAdded(player):
            return replace(s, admins=(*s.admins, player))
        case e.SeasonAdminRemoved(player):
            return replace(s, admins=tuple(each for each in s.admins if each != player))
        case e.TournamentCounted(tournament, by_its_admin):
            return replace(s, tournaments=s.tournaments | {tournament: by_its_admin})
        case e.TournamentUncounted(gone):
            s = replace(s, taken_off=(*s.taken_off, gone)[-MOST_REMEMBERED:])
            return replace(s, tournaments={k: v for k, v in s.tournaments.items() if k != gone})
        case e.PeopleMerged(entries, named_after):
            return replace(s, rulings=(*s.rulings, Ruling(True, entries, named_after)))
        case e.PersonSplit(entries):
            return replace(s, rulings=(*s.rulings, Ruling(False, entries)))
        case e.SeasonHidden(hidden):
            return replace(s, hidden=hidden)
        case e.SeasonDeleted():
            return replace(s, deleted=True)
    return s
