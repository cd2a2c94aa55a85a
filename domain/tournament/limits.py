"""These limit what can be repeated in a tournament. None stands in the way of playing it out."""

from collections.abc import Sequence

from domain.events import Event
from domain.messages import Refusal
from domain.tournament import events as e
from domain.tournament.state import Tournament

MOST_RETURNS = 20  # One entry may drop out and come back this often.
MOST_CLAIMS = 20  # This limits one player's claims, and those undone on one entry.
MOST_RENAMINGS = 20  # One entry may be renamed this often.
# These limits are for the whole tournament, and only admins can reach them.
MOST: dict[type[Event], int] = {
    e.RoundDiscarded: 200,
    e.RoundWithdrawn: 50,
    e.RoundReseated: 1000,
    e.RoundClocksChanged: 1000,
    e.TermsChanged: 1000,
    e.ApartSet: 1000,
    e.AdminAdded: 1000,
    e.EntrantSubstituted: 1000,
    e.EntrantDisqualified: 4000,
    e.EntrantChanged: 10_000,
    e.ExternalIdChanged: 10_000,
    e.EntrantsSeeded: 50,
    e.MessageSent: 100,
}
MOST_CORRECTIONS = 50  # One table's result may be corrected this often.


def counted_as(t: Tournament, event: Event) -> dict[str, int]:
    """Return the counts to which an event adds, and the limit of each."""
    counts = {event.stored_name: MOST[type(event)]} if type(event) in MOST else {}
    match event:
        case e.EntrantAdmitted(entrant) | e.EntrantJoined(entrant):
            if t.entrants[entrant].status == "dropped":
                counts[f"returns {entrant}"] = MOST_RETURNS
        case e.EntryConfirmed(entrant, player) if player in t.left:
            counts[f"returns {entrant}"] = MOST_RETURNS
        case e.EntrantAdded(awaited=str(), confirmed_by=str(player)):
            counts[f"partners {player}"] = MOST_RETURNS
        case e.EntrantRenamed(entrant):
            counts[f"renamings {entrant}"] = MOST_RENAMINGS
        case e.ClaimUndone(entrant, member):
            counts[f"undone {entrant} {member}"] = MOST_CLAIMS
        case e.ClaimRequested(player=player):
            counts[f"claims {player}"] = MOST_CLAIMS
        case e.ResultReported(number, table) if t.heat(number, table).places:
            counts[f"corrections {number} {table}"] = MOST_CORRECTIONS
    return counts


def renamings(t: Tournament, entrant: str) -> int:
    return t.counts.get(f"renamings {entrant}", 0)


def claims_undone(t: Tournament, entrant: str, member: int) -> int:
    return t.counts.get(f"undone {entrant} {member}", 0)


def require_room(t: Tournament, events: Sequence[Event]) -> None:
    """Refuse a command whose first event has reached one of its limits."""
    for name, most in (counted_as(t, events[0]) if events else {}).items():
        if t.counts.get(name, 0) >= most:
            raise Refusal(
                "too_many_requests", "That can be done {most} times in a tournament.", most=most
            )
