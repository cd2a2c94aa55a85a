"""These rules decide who takes part: entering, leaving, coming back and being replaced."""

from collections.abc import Collection, Sequence
from functools import reduce
from typing import NamedTuple

from domain.events import Event, Json
from domain.kit.game import LEVELS
from domain.messages import Refusal, invalid, msg, not_one_of, stale
from domain.tournament import events as e
from domain.tournament.evolving import evolve
from domain.tournament.state import Entrant, Seen, Tournament

MOST_ENTRANTS = 2000
MOST_BOTS = 32


class Newcomer(NamedTuple):
    id: str
    player: str | None
    name_key: str | None
    seed: int | None = None
    club: str | None = None
    row: int | None = None  # This is its row in a roster.
    bot: str | None = None
    members: tuple[e.Person, ...] = ()  # Only a pair has members.
    awaited: str | None = None  # This partner must accept.

    @property
    def people(self) -> tuple[e.Person, ...]:
        return self.members or (e.Person(self.player, self.id, self.name_key, self.bot),)

    def includes(self, player: str | None) -> bool:
        return any(player and each.player == player for each in self.people)


def enter(t: Tournament, newcomers: Sequence[Newcomer], by: str | None = None) -> list[Event]:
    t.require_running()
    require_not_hidden(t)
    if t.knockout:
        raise Refusal(
            "entry_closed", "Nobody can join a knockout once it has begun. Use a substitute."
        )
    if len(t.entrants) + len(newcomers) > MOST_ENTRANTS:
        raise too_many_entrants()
    everybody: list[Entrant | Newcomer] = [*t.entrants.values(), *newcomers]
    if sum(bool(one.bot) for each in everybody for one in each.people) > MOST_BOTS:
        raise Refusal("too_many_entrants", "A tournament has {most} bots at most.", most=MOST_BOTS)
    free, taken, events = room(t), identities(t), list[Event]()
    for n, new in enumerate(newcomers):
        if t.terms.pairs != bool(new.members):
            in_pairs = msg("Entry is in pairs. Name both partners.")
            raise invalid("members", in_pairs if t.terms.pairs else msg("Entry is not in pairs."))
        _take_identities(t, new, taken, by)
        facts = new.id, new.player, new.name_key, new.seed, new.club, n >= free
        confirmed_by = by if new.includes(by) else None
        events.append(e.EntrantAdded(*facts, new.bot, new.members, confirmed_by, new.awaited))
    entered = {one.player for new in newcomers for one in new.people if one.player != new.awaited}
    return [*events, *lapse_requests_for(t, entered)]


def lapse_requests_for(t: Tournament, players: Collection[str | None]) -> list[e.EntrantDropped]:
    """Drop the pairs that wait for these players, so that whoever asked can ask another."""
    pending = (each for each in t.entrants.values() if each.status == "pending")
    return [e.EntrantDropped(each.id) for each in pending if each.awaited in players]


def require_not_hidden(t: Tournament) -> None:
    if t.hidden:
        raise Refusal("entry_closed", "A moderator has hidden this tournament.")


def rename(
    t: Tournament, entrant: str, member: int | None, name_key: str | None
) -> e.EntrantRenamed:
    """Correct the name of a pair, or of somebody without an account, even after the end."""
    require_not_hidden(t)
    found = t.entrant(entrant)
    if found.members and member is None:
        return e.EntrantRenamed(entrant, None, None)
    person = found.person(member or 0)
    if person.player or person.bot:
        raise invalid("name", msg("This entry shows an account’s or a bot’s own name."))
    if not name_key:
        raise invalid("name", msg("Only a pair can do without a name."))
    if name_key != person.name_key and name_key in identities(t):
        raise already_entered()
    return e.EntrantRenamed(entrant, member or 0, name_key)


def change(t: Tournament, entrant: str, changes: Json, seen: Seen = None) -> list[Event]:
    now = t.entrant(entrant)
    if seen and (before := seen.entrants.get(entrant)):
        shown = {"seed": before.seed, "club": before.club}
        changes = {key: changes[key] for key in shown if changes.get(key, shown[key]) != shown[key]}
    seed, club = changes.get("seed", now.seed), changes.get("club", now.club)
    if (seed, club) == (now.seed, now.club):
        return []
    t.require_running()
    return [e.EntrantChanged(entrant, seed, club)]


def admit(t: Tournament, entrant: str, by: str | None = None, seen: Seen = None) -> list[Event]:
    """Let an entrant in, even past the cap. After the end, only a disqualification is undone."""
    require_same_holder(t, seen, entrant)
    if t.entrant(entrant).status == "disqualified":
        if seen and entrant in seen.entrants and seen.entrants[entrant].status != "disqualified":
            raise stale(t.version, msg("This entrant has just been disqualified. Look again."))
        if not t.running:
            return [e.EntrantReinstated(entrant)]
    t.require_running()
    if (back := t.entrant(entrant)).status == "active":
        return []
    _require_accepted(back)
    others = (each for each in t.entrants.values() if each.status != "dropped" and each != back)
    taken = {who for each in others for who in each.identities}
    if any((one.player or one.name_key) in taken for one in back.people):
        raise already_entered()  # They have a new partner, or have claimed another entry.
    if t.left.intersection(back.players) - {by}:
        raise _dropped_themselves()
    return [e.EntrantAdmitted(entrant)]


def drop(t: Tournament, entrant: str, by: str | None = None, seen: Seen = None) -> list[Event]:
    """Drop an entrant. A player whom an admin has dropped can still leave, so as to stay out."""
    require_same_holder(t, seen, entrant)
    found = t.entrant(entrant)
    leaves = by in found.identities - t.left and t.running
    if found.status == "disqualified" or (found.status == "dropped" and not leaves):
        return []
    t.require_running()
    return _leaving(t, e.EntrantDropped(entrant))


def withdraw(t: Tournament, player: str) -> list[Event]:
    """Drop a player's entries and end their rights. A last admin stays until there is another."""
    events = list[Event]()
    for each in t.entrants.values() if t.running else ():
        if player in each.players:
            events += drop(reduce(evolve, events, t), each.id)
    one_of_several = player in t.admins and len(t.admins) > 1
    return [*events, e.AdminRemoved(player)] if one_of_several else events


def disqualify(t: Tournament, entrant: str, seen: Seen = None) -> list[Event]:
    """Disqualify an entrant, even after the end, since cheating is often found late."""
    require_same_holder(t, seen, entrant)
    already = t.entrant(entrant).status == "disqualified"
    return [] if already else _leaving(t, e.EntrantDisqualified(entrant))


def substitute(
    t: Tournament,
    entrant: str,
    new: Newcomer,
    member: int | None = None,
    by: str | None = None,
    seen: Seen = None,
) -> list[Event]:
    """Give a place to a substitute, with its results and any seat in a running game.

    A place that was dropped is in play again. A reserve leaves the waiting list, and brings their
    check-in and club along.
    """
    require_same_holder(t, seen, entrant)
    t.require_running()
    _require_accepted(place := t.entrant(entrant))
    if place.members and member is None:
        raise invalid("member", msg("Say which of the partners is replaced."))
    place.person(member or 0)
    reserve = reserve_for(t, entrant, new)
    _take_identities(t, new, identities(t) - (reserve.identities if reserve else set()), by)
    events: list[Event] = [
        e.EntrantSubstituted(entrant, new.player, new.id, new.name_key, member or 0),
        *lapse_requests_for(t, {new.player}),
    ]
    staying = (one.player for n, one in enumerate(place.people) if n != (member or 0))
    if place.status == "dropped" and t.left.isdisjoint(staying):
        events.append(e.EntrantAdmitted(entrant))
    if reserve:
        events.append(e.EntrantDropped(reserve.id))
        if reserve.checked_in and not place.checked_in:
            events.append(e.EntrantCheckedIn(entrant))
        if not place.members and reserve.club != place.club:
            events.append(e.EntrantChanged(entrant, place.seed, reserve.club))
    return events


def reserve_for(t: Tournament, entrant: str, new: Newcomer) -> Entrant | None:
    """Return the entry on the waiting list that an entrant's substitute comes from, if any."""
    waiting = (each for each in t.entrants.values() if each.status == "waiting")
    identity = new.player or new.name_key
    return next((e for e in waiting if e.id != entrant and identity in e.identities), None)


def require_same_holder(t: Tournament, seen: Seen, entrant: str) -> None:
    """Refuse to act on somebody who has taken over the entry since the caller looked."""

    def holders(of: Tournament) -> list[tuple[str, str | None]]:
        return [(each.name_id, each.player) for each in of.entrant(entrant).people]

    if seen and entrant in seen.entrants and holders(seen) != holders(t):
        raise stale(t.version, msg("This entry has changed hands. Look at it again."))


def keep_apart(t: Tournament, pairs: Sequence[Sequence[str]], seen: Seen = None) -> list[Event]:
    t.require_running()
    if any(one == other or not {one, other} <= t.entrants.keys() for one, other in pairs):
        raise invalid("pairs", msg("Each pair is two different entrants of this tournament."))
    wanted, before = {(min(pair), max(pair)) for pair in pairs}, set((seen or t).apart)
    settled = tuple(sorted(set(t.apart) - (before - wanted) | (wanted - before)))
    return [] if settled == t.apart else [e.ApartSet(settled)]


def fill_from_waiting_list(t: Tournament) -> list[Event]:
    """Admit those who wait, until the first round. After that, an admin decides who joins."""
    waiting = [each.id for each in t.entrants.values() if each.status == "waiting"]
    return [e.EntrantAdmitted(entrant) for entrant in waiting[: room(t)] if t.status == "open"]


def _leaving(t: Tournament, event: Event) -> list[Event]:
    return [event, *fill_from_waiting_list(evolve(t, event))]


def room(t: Tournament) -> int:
    active = sum(each.status == "active" for each in t.entrants.values())
    return max(0, (t.terms.cap or MOST_ENTRANTS) - active)


def identities(t: Tournament) -> set[str]:
    """Return who can't enter again. Partners whose pair broke up before it was drawn can."""
    drawn = {each for round_ in t.rounds for each in round_.field}
    return {
        identity
        for each in t.entrants.values()
        if not (each.members and each.status == "dropped" and each.id not in drawn)
        for identity in each.identities
    }


def _require_accepted(entrant: Entrant) -> None:
    if entrant.awaited:
        raise Refusal("awaiting_partner", "The partner has yet to accept.")


def _dropped_themselves() -> Refusal:
    return Refusal(
        "dropped_themselves", "They dropped out themselves, so they must first ask to come back."
    )


def _take_identities(t: Tournament, new: Newcomer, taken: set[str], by: str | None) -> None:
    for person in new.people:
        if person.bot:
            if t.play != "online":
                raise invalid("bot", msg("A bot can only play online."))
            if person.bot not in LEVELS:
                raise not_one_of("bot", LEVELS)
            continue
        if t.play == "online" and not person.player:
            raise invalid("player", msg("In an online tournament every entrant needs an account."))
        if (identity := str(person.player or person.name_key)) in taken:
            if new.row:
                doubled = Refusal(
                    "already_entered", "Row {row}: that name is entered already.", row=new.row
                )
                raise doubled.with_facts(row=new.row)
            raise already_entered()
        if identity in t.left - {by, new.awaited}:
            raise _dropped_themselves()
        taken.add(identity)


def too_many_entrants() -> Refusal:
    return Refusal(
        "too_many_entrants", "A tournament has {most} entrants at most.", most=MOST_ENTRANTS
    )


def already_entered() -> Refusal:
    return Refusal("already_entered", "That person is entered already.")
