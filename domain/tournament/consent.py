"""Only players themselves can say that they take part, and with whom."""

from domain.events import Event
from domain.messages import Refusal
from domain.timestamps import to_millis
from domain.tournament import entry
from domain.tournament import events as e
from domain.tournament.entry import Newcomer
from domain.tournament.state import Entrant, Tournament


def enter_oneself(t: Tournament, newcomer: Newcomer, player: str, invited: bool) -> list[Event]:
    """Enter a player, or bring them back. An account that they name as partner must accept."""
    if t.status != "open":
        t.require_running()
        raise Refusal("entry_closed", "Entry has closed. An admin can still add you.")
    if t.terms.entry == "invited" and not invited:
        raise Refusal("not_an_admin", "Entry is by invitation.")
    before = t.entry_of(player)
    if before and before.status == "dropped" and not before.members:
        entry.require_not_hidden(t)
        return [e.EntrantJoined(before.id, waiting=not entry.room(t))]
    partners = (each.player for each in newcomer.members if each.player != player)
    return entry.enter(t, [newcomer._replace(awaited=next(partners, None))], player)


def confirm(t: Tournament, entrant: str, player: str | None) -> list[Event]:
    """Record that a player takes part, accepts their partner, or may be let back in."""
    found = t.entrant(entrant)
    mine = [each for each in found.people if player and each.player == player]
    if not player or not mine:
        return []
    if found.status == "pending" and found.awaited == player:
        return _accept(t, found, player)
    said = player not in t.left and all(t.willing(each.name_id) for each in mine)
    return [] if said else [e.EntryConfirmed(entrant, player)]


def check_in(t: Tournament, entrant: str, by: str | None = None, now: int = 0) -> list[Event]:
    """Check an entrant in. An admin may do so for anybody at any time."""
    t.require_running()
    if t.entrant(entrant).checked_in:
        return confirm(t, entrant, by)
    if (opens := t.terms.check_in_opens_at) and by not in t.admins:
        if now < to_millis(opens):
            raise Refusal("check_in_closed", "Check-in has not opened yet.")
        if t.published:
            raise Refusal("check_in_closed", "Check-in has closed. An admin can still let you in.")
    return [e.EntrantCheckedIn(entrant), *confirm(t, entrant, by)]


def _accept(t: Tournament, pair: Entrant, player: str) -> list[Event]:
    t.require_running()
    entry.require_not_hidden(t)
    if player in entry.identities(t):
        raise entry.already_entered()
    waiting = t.status != "open" or not entry.room(t)
    others = [each for each in entry.lapse_requests_for(t, {player}) if each.entrant != pair.id]
    return [e.EntryConfirmed(pair.id, player), e.EntrantJoined(pair.id, waiting), *others]
