"""These events happen in a tournament. Rounds and tables count from 1."""

from typing import Literal

from msgspec import Struct

from domain.events import Event, Json
from domain.kit.workshop import OwnBoard
from domain.tournament.terms import Terms

Ids = tuple[str, ...]
Scores = tuple[float | None, ...]  # They are given by seat, or not at all. An absentee has None.
SeededBy = Literal["rating", "season", "random"]


class Person(Struct, frozen=True):
    """A person sits in one seat. They are a player, somebody known by name alone, or a bot."""

    player: str | None
    name_id: str  # A typed name is kept under this id, which stays when the entry is claimed.
    name_key: str | None  # This keyed hash finds a doubled name without storing the name.
    bot: str | None = None


class TournamentCreated(Event, name="tournament_created", version=1):
    game: str
    options: Json
    play: Literal["online", "in_person"]
    terms: Terms
    admin: str
    board: OwnBoard | None = None


class TermsChanged(Event, name="terms_changed", version=1):
    terms: Terms


class AdminAdded(Event, name="admin_added", version=1):
    player: str


class AdminRemoved(Event, name="admin_removed", version=1):
    player: str


class EntrantAdded(Event, name="entrant_added", version=1):
    entrant: str
    player: str | None
    name_key: str | None
    seed: int | None
    club: str | None
    waiting: bool
    bot: str | None = None
    members: tuple[Person, ...] = ()  # Only a pair has members.
    confirmed_by: str | None = None  # This player entered themselves.
    awaited: str | None = None  # This partner was named, and has yet to accept.


class EntrantJoined(Event, name="entrant_joined", version=1):
    """An entry that was pending or dropped takes the place that a newcomer would get."""

    entrant: str
    waiting: bool


class EntrantRenamed(Event, name="entrant_renamed", version=1):
    """A typed name was corrected. The name itself is kept outside the log."""

    entrant: str
    member: int | None  # It is None for the name of a pair as a whole.
    name_key: str | None


class EntryConfirmed(Event, name="entry_confirmed", version=1):
    entrant: str
    player: str


class ConfirmationsLapsed(Event, name="confirmations_lapsed", version=1):
    """The tournament was made rated, which those who have entered did not agree to."""


class ClaimRequested(Event, name="claim_requested", version=1):
    entrant: str
    member: int
    player: str


class ClaimRefused(Event, name="claim_refused", version=1):
    entrant: str
    member: int
    player: str


class EntryClaimed(Event, name="entry_claimed", version=1):
    """Somebody who was entered by name turns out to be this player."""

    entrant: str
    member: int
    player: str


class ClaimUndone(Event, name="claim_undone", version=1):
    """A claim was wrong, so the entry goes back to the name under which it was made."""

    entrant: str
    member: int
    player: str


class EntrantChanged(Event, name="entrant_changed", version=1):
    entrant: str
    seed: int | None
    club: str | None


class ExternalIdChanged(Event, name="external_id_changed", version=1):
    """The club's own id for an entrant was changed. The id itself is kept outside the log."""

    entrant: str


class EntrantsSeeded(Event, name="entrants_seeded", version=1):
    by: SeededBy
    order: Ids  # The first is seed 1.
    season: str | None = None


class EntrantAdmitted(Event, name="entrant_admitted", version=1):
    """An entrant came in from the waiting list, or back after a drop or a disqualification."""

    entrant: str


class EntrantCheckedIn(Event, name="entrant_checked_in", version=1):
    entrant: str


class EntrantDropped(Event, name="entrant_dropped", version=1):
    entrant: str


class EntrantDisqualified(Event, name="entrant_disqualified", version=1):
    entrant: str


class EntrantReinstated(Event, name="entrant_reinstated", version=1):
    """After the end, an entrant got back the status that they had before being disqualified."""

    entrant: str


class EntrantSubstituted(Event, name="entrant_substituted", version=1):
    entrant: str
    player: str | None
    name_id: str  # The substitute's name is kept under this id.
    name_key: str | None
    member: int = 0


class ApartSet(Event, name="apart_set", version=1):
    pairs: tuple[tuple[str, str], ...]


class MessageSent(Event, name="message_sent", version=1):
    """An admin wrote to all the entrants. The text is kept outside the log, under this id."""

    message: str
    admin: str


class LeagueDrawn(Event, name="league_drawn", version=1):
    rounds: tuple[tuple[Ids, ...], ...]
    field: Ids
    rematches: int


class RoundDrawn(Event, name="round_drawn", version=1):
    round: int
    stage: str
    tables: tuple[Ids, ...]  # Each is in seat order.
    byes: Ids
    resting: Ids  # These are through already, and wait for a repechage or a losers' round.
    advance: int  # This many go on from each table.
    go_on: int  # This many go on in all. The best of the rest make up the number.
    ahead: tuple[tuple[Ids, ...], ...] = ()  # This is one way to finish a Swiss with no rematch.
    beaten: Ids = ()  # In double elimination, these have failed once to go through.
    groups: tuple[Ids, ...] = ()  # These are a league's groups, with those who have left them.


class RoundReseated(Event, name="round_reseated", version=1):
    round: int
    tables: tuple[Ids, ...]
    byes: Ids


class RoundDiscarded(Event, name="round_discarded", version=1):
    round: int


class RoundPublished(Event, name="round_published", version=1):
    round: int
    games: Ids  # There is one for each table, and none in person.


class RoundWithdrawn(Event, name="round_withdrawn", version=1):
    """A round was taken back as if it had never been drawn. Its games are called off."""

    round: int


class TablesCalledOff(Event, name="tables_called_off", version=1):
    """These tables' games were still running when the tournament was ended."""

    round: int
    tables: tuple[int, ...]


class PlacesReported(Event, name="places_reported", version=1):
    """A player said how their table ended. That is not yet a result."""

    round: int
    table: int
    seat: int
    places: tuple[int, ...]
    absent: tuple[int, ...] = ()  # These seats didn't turn up.
    scores: Scores = ()


class ResultReported(Event, name="result_reported", version=1):
    round: int
    table: int
    places: tuple[int, ...]  # They are given by seat.
    ruled: bool  # An admin gave it, and not the game or the players.
    absent: tuple[int, ...] = ()  # These seats didn't turn up, and are placed last.
    idle: tuple[int, ...] = ()  # These seats ran out of time online, and never moved.
    scores: Scores = ()


class RoundClocksChanged(Event, name="round_clocks_changed", version=1):
    round: int
    tables: tuple[int, ...]  # It is empty for the hall's timer.
    extend: int  # This is in seconds.
    paused: bool | None


class StartDelayed(Event, name="start_delayed", version=1):
    """The time to start came, with too few entrants."""


class TournamentFinished(Event, name="tournament_finished", version=1):
    pass


class TournamentReopened(Event, name="tournament_reopened", version=1):
    """A correction has the unbeaten finalist lose, so the final is to be played again."""


class TournamentDeleted(Event, name="tournament_deleted", version=1):
    """An admin deleted the tournament, which had no result. Nobody can see it any more."""


class TournamentCancelled(Event, name="tournament_cancelled", version=1):
    pass


class TournamentHidden(Event, name="tournament_hidden", version=1):
    hidden: bool  # It is false when a moderator shows the tournament again.


class TournamentStruck(Event, name="tournament_struck", version=1):
    """A moderator took the tournament's results out of the ratings, or put them back."""

    struck: bool


class TournamentBlanked(Event, name="tournament_blanked", version=1):
    """A moderator removed the tournament, so nothing that its admins typed is shown again."""
