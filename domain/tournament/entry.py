"""Who takes part."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.catalogue import GAMES
from domain.events import Event, Json
from domain.messages import Refusal, invalid, msg, not_one_of
from domain.timestamps import to_millis
from domain.tournament import events as e
from domain.tournament.evolving import evolve
from domain.tournament.state import Entrant, Tournament

MOST_ENTRANTS = 2000
MOST_BOTS = 32


class Newcomer(NamedTuple):
    id: str
    player: str | None
    name_key: str | None
    seed: int | None = None
    club: str | None = None
    row: int | None = None  # in a roster
    bot: str | None = None
    members: tuple[e.Person, ...] = ()  # of a pair

    @property
    def people(self) -> tuple[e.Person, ...]:
        return self.members or (e.Person(self.player, self.id, self.name_key, self.bot),)

    def includes(self, player: str | None) -> bool:
        return any(player and each.player == player for each in self.people)


def enter(t: Tournament, newcomers: Sequence[Newcomer], by: str | None = None) -> list[Event]:
    t.require_running()
    if t.hidden:
        raise Refusal("entry_closed", "A moderator has hidden this tournament.")
    if t.knockout:
        raise Refusal(
            "entry_closed", "Nobody can join a knockout once it has begun. Use a substitute."
        )
    if len(t.entrants) + len(newcomers) > MOST_ENTRANTS:
        raise Refusal(
            "too_many_entrants", "A tournament has {most} entrants at most.", most=MOST_ENTRANTS
        )
    everybody: list[Entrant | Newcomer] = [*t.entrants.values(), *newcomers]
    if sum(bool(one.bot) for each in everybody for one in each.people) > MOST_BOTS:
        raise Refusal("too_many_entrants", "A tournament has {most} bots at most.", most=MOST_BOTS)
    room, taken, events = _room(t), _identities(t), list[Event]()
    for n, new in enumerate(newcomers):
        if t.terms.pairs != bool(new.members):
            in_pairs = msg("Entry is in pairs. Name both partners.")
            raise invalid("members", in_pairs if t.terms.pairs else msg("Entry is not in pairs."))
        _take_identities(t, new, taken)
        facts = new.id, new.player, new.name_key, new.seed, new.club, n >= room
        events.append(
            e.EntrantAdded(*facts, new.bot, new.members, by if new.includes(by) else None)
        )
    return events


def enter_oneself(t: Tournament, newcomer: Newcomer, player: str, invited: bool) -> list[Event]:
    if t.status != "open":
        t.require_running()
        raise Refusal("entry_closed", "Entry has closed. An admin can still add you.")
    if t.terms.entry == "invited" and not invited:
        raise Refusal("not_an_admin", "Entry is by invitation.")
    before = t.entry_of(player)
    if before and before.status == "dropped" and not before.members and _room(t):
        return [e.EntrantAdmitted(before.id), *confirm(t, before.id, player)]
    return enter(t, [newcomer], player)


def confirm(t: Tournament, entrant: str, player: str | None) -> list[Event]:
    """A hall's results are rated only for those who have said themselves that they take part."""
    mine = [each for each in t.entrant(entrant).people if player and each.player == player]
    if t.play == "online" or not player or all(each.name_id in t.confirmed for each in mine):
        return []
    return [e.EntryConfirmed(entrant, player)]


def change(
    t: Tournament, entrant: str, changes: Json, seen: Tournament | None = None
) -> list[Event]:
    t.require_running()
    now = t.entrant(entrant)
    if seen and (before := seen.entrants.get(entrant)):
        shown = {"seed": before.seed, "club": before.club}
        changes = {key: changes[key] for key in shown if changes.get(key, shown[key]) != shown[key]}
    seed, club = changes.get("seed", now.seed), changes.get("club", now.club)
    return [] if (seed, club) == (now.seed, now.club) else [e.EntrantChanged(entrant, seed, club)]


def check_in(t: Tournament, entrant: str, by: str | None = None, now: int = 0) -> list[Event]:
    """An admin may check anybody in at any time."""
    t.require_running()
    if t.entrant(entrant).checked_in:
        return confirm(t, entrant, by)
    if (opens := t.terms.check_in_opens_at) and by not in t.admins:
        if now < to_millis(opens):
            raise Refusal("check_in_closed", "Check-in has not opened yet.")
        if t.published:
            raise Refusal("check_in_closed", "Check-in has closed. An admin can still let you in.")
    return [e.EntrantCheckedIn(entrant), *confirm(t, entrant, by)]


def admit(t: Tournament, entrant: str) -> list[Event]:
    """An admin may go past the cap. After the end, this can only undo a disqualification."""
    if t.status in ("finished", "cancelled") and t.entrant(entrant).status == "disqualified":
        return [e.EntrantReinstated(entrant)]
    t.require_running()
    if (back := t.entrant(entrant)).status == "active":
        return []
    others = (each for each in t.entrants.values() if each.status != "dropped" and each != back)
    taken = {who for each in others for one in each.people for who in (one.player, one.name_key)}
    if any((one.player or one.name_key) in taken - {None} for one in back.people):
        raise already_entered()  # with a new partner, or under the entry that they claimed
    return [e.EntrantAdmitted(entrant)]


def drop(t: Tournament, entrant: str) -> list[Event]:
    if t.entrant(entrant).status in ("dropped", "disqualified"):
        return []
    t.require_running()
    return _leaving(t, e.EntrantDropped(entrant))


def disqualify(t: Tournament, entrant: str) -> list[Event]:
    """Even after the end: cheating is often found late."""
    already = t.entrant(entrant).status == "disqualified"
    return [] if already else _leaving(t, e.EntrantDisqualified(entrant))


def substitute(
    t: Tournament, entrant: str, new: Newcomer, member: int | None = None
) -> list[Event]:
    """The substitute takes over the place, with its results and any seat in a running game."""
    t.require_running()
    if t.entrant(entrant).members and member is None:
        raise invalid("member", msg("Say which of the partners is replaced."))
    t.entrant(entrant).person(member or 0)
    _take_identities(t, new, _identities(t))
    return [e.EntrantSubstituted(entrant, new.player, new.id, new.name_key, member or 0)]


def keep_apart(
    t: Tournament, pairs: Sequence[Sequence[str]], seen: Tournament | None = None
) -> list[Event]:
    t.require_running()
    if any(one == other or not {one, other} <= t.entrants.keys() for one, other in pairs):
        raise invalid("pairs", msg("Each pair is two different entrants of this tournament."))
    wanted, before = {(min(pair), max(pair)) for pair in pairs}, set((seen or t).apart)
    settled = tuple(sorted(set(t.apart) - (before - wanted) | (wanted - before)))
    return [] if settled == t.apart else [e.ApartSet(settled)]


def fill_from_waiting_list(t: Tournament) -> list[Event]:
    """Until the first round. After that, joining late is an admin's decision."""
    waiting = [each.id for each in t.entrants.values() if each.status == "waiting"]
    return [e.EntrantAdmitted(entrant) for entrant in waiting[: _room(t)] if t.status == "open"]


def _leaving(t: Tournament, event: Event) -> list[Event]:
    return [event, *fill_from_waiting_list(evolve(t, event))]


def _room(t: Tournament) -> int:
    active = sum(each.status == "active" for each in t.entrants.values())
    return max(0, (t.terms.cap or MOST_ENTRANTS) - active)


def _identities(t: Tournament) -> set[str | None]:
    """The partners of a pair that broke up before it played may enter again, with others."""
    drawn = {each for round_ in t.rounds for each in round_.field}
    return {
        identity
        for each in t.entrants.values()
        if not (each.members and each.status == "dropped" and each.id not in drawn)
        for person in each.people
        for identity in (person.player, person.name_key)
    }


def _take_identities(t: Tournament, new: Newcomer, taken: set[str | None]) -> None:
    for person in new.people:
        if person.bot:
            if t.play != "online":
                raise invalid("bot", msg("A bot can only play online."))
            if person.bot not in GAMES[t.game].bots:
                raise not_one_of("bot", GAMES[t.game].bots)
            continue
        if t.play == "online" and not person.player:
            raise invalid("player", msg("In an online tournament every entrant needs an account."))
        if (person.player or person.name_key) in taken:
            if new.row:
                doubled = Refusal(
                    "already_entered", "Row {row}: that name is entered already.", row=new.row
                )
                raise doubled.with_facts(row=new.row)
            raise already_entered()
        taken.add(person.player or person.name_key)


def already_entered() -> Refusal:
    return Refusal("already_entered", "That person is entered already.")
