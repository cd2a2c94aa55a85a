"""A player says that an entry, which an admin made by name, is theirs."""

from domain.events import Event
from domain.messages import Refusal
from domain.tournament import entry
from domain.tournament import events as e
from domain.tournament.state import Claim, Seen, Tournament

MOST_WAITING = 200


def request(t: Tournament, entrant: str, member: int, player: str) -> list[Event]:
    """Ask an admin for an entry. This replaces the player's earlier request."""
    if not grant(t, entrant, member, player) or t.claims.get(player) == Claim(entrant, member):
        return []
    if len(t.claims) >= MOST_WAITING:
        raise Refusal("too_many_claims", "Too many claims wait for an admin. Ask one for a link.")
    return [e.ClaimRequested(entrant, member, player)]


def grant(t: Tournament, entrant: str, member: int, player: str) -> list[Event]:
    """Give the player an entry. Any other entry of theirs is dropped, if it was never drawn."""
    entry.require_not_hidden(t)
    person = t.entrant(entrant).person(member)
    if person.player == player:
        return []
    if person.player or person.bot:
        raise Refusal("already_claimed", "This entry belongs to an account already.")
    claimed, double = e.EntryClaimed(entrant, member, player), t.entry_of(player)
    if not double:
        return [claimed]
    drawn = any(double.id in each.field for each in t.published)
    if drawn or double.id == entrant or double.status == "disqualified":
        raise entry.already_entered()
    return [claimed, *entry.drop(t, double.id)] if t.running else [claimed]


def undo(t: Tournament, entrant: str, member: int, seen: Seen = None) -> list[Event]:
    """Give a claimed entry back to its name, even after the end. Its results stay with it."""
    entry.require_same_holder(t, seen, entrant)
    person = t.entrant(entrant).person(member)
    if not person.name_key:
        raise Refusal("not_claimed", "This entry was not made by name, so it has no claim to undo.")
    return [e.ClaimUndone(entrant, member, person.player)] if person.player else []
