"""These events happen to a season. An entry is one person's place in one tournament."""

from msgspec import Struct

from domain.events import Event


class SeasonTerms(Struct, frozen=True):
    name: str
    points: tuple[float, ...]  # They are given by final rank.
    best_of: int | None = None
    game_name: str | None = None  # Only a game that has no rules here is given a name.


class SeasonCreated(Event, name="season_created", version=1):
    game: str
    terms: SeasonTerms
    admin: str


class SeasonChanged(Event, name="season_changed", version=1):
    terms: SeasonTerms


class SeasonAdminAdded(Event, name="season_admin_added", version=1):
    player: str


class SeasonAdminRemoved(Event, name="season_admin_removed", version=1):
    player: str


class TournamentCounted(Event, name="tournament_counted", version=1):
    tournament: str
    by_its_admin: bool  # If so, it counts even while it is private.


class TournamentUncounted(Event, name="tournament_uncounted", version=1):
    tournament: str


class PeopleMerged(Event, name="people_merged", version=1):
    """Whoever made these entries is one person, in all their other entries too."""

    entries: tuple[str, ...]
    named_after: str | None = None  # The person is shown under this entry's name.


class PersonSplit(Event, name="person_split", version=1):
    """These entries, and no others, are one person's."""

    entries: tuple[str, ...]


class SeasonHidden(Event, name="season_hidden", version=1):
    hidden: bool  # It is false when a moderator shows the season again.


class SeasonDeleted(Event, name="season_deleted", version=1):
    pass
