"""Who takes part."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Event, Json
from domain.messages import Refusal, invalid, msg
from domain.tournament import events as e
from domain.tournament.state import Tournament, evolve

MOST_ENTRANTS = 2000


class Newcomer(NamedTuple):
    id: str
    player: str | None
    name_key: str | None
    seed: int | None = None
    club: str | None = None
    row: int | None = None  # in a roster


def enter(t: Tournament, newcomers: Sequence[Newcomer]) -> list[Event]:
    t.require_running()
    if t.published and t.terms.format.eliminates:
        raise Refusal(
            "entry_closed", "Nobody can join a knockout once it has begun. Use a substitute."
        )
    if len(t.entrants) + len(newcomers) > MOST_ENTRANTS:
        raise Refusal(
            "too_many_entrants", "A tournament has {most} entrants at most.", most=MOST_ENTRANTS
        )
    room, taken, events = _room(t), _identities(t), list[Event]()
    for n, new in enumerate(newcomers):
        _claim(t, new, taken)
        events.append(
            e.EntrantAdded(new.id, new.player, new.name_key, new.seed, new.club, n >= room)
        )
    return events


def enter_oneself(t: Tournament, newcomer: Newcomer, invited: bool) -> list[Event]:
    if t.status != "open":
        t.require_running()
        raise Refusal("entry_closed", "Entry has closed. An admin can still add you.")
    if t.terms.entry == "invited" and not invited:
        raise Refusal("not_an_admin", "Entry is by invitation.")
    before = next((each for each in t.entrants.values() if each.player == newcomer.player), None)
    if before and before.status == "dropped" and _room(t):
        return [e.EntrantAdmitted(before.id)]
    return enter(t, [newcomer])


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


def check_in(t: Tournament, entrant: str) -> list[Event]:
    t.require_running()
    return [] if t.entrant(entrant).checked_in else [e.EntrantCheckedIn(entrant)]


def admit(t: Tournament, entrant: str) -> list[Event]:
    """An admin may go past the cap. After the end, this can only undo a disqualification."""
    if t.status in ("finished", "cancelled") and t.entrant(entrant).status == "disqualified":
        return [e.EntrantReinstated(entrant)]
    t.require_running()
    return [] if t.entrant(entrant).status == "active" else [e.EntrantAdmitted(entrant)]


def drop(t: Tournament, entrant: str) -> list[Event]:
    if t.entrant(entrant).status in ("dropped", "disqualified"):
        return []
    t.require_running()
    return _leaving(t, e.EntrantDropped(entrant))


def disqualify(t: Tournament, entrant: str) -> list[Event]:
    """Even after the end: cheating is often found late."""
    already = t.entrant(entrant).status == "disqualified"
    return [] if already else _leaving(t, e.EntrantDisqualified(entrant))


def substitute(t: Tournament, entrant: str, new: Newcomer) -> list[Event]:
    """The substitute takes over the place, with its results and any seat in a running game."""
    t.require_running()
    t.entrant(entrant)
    _claim(t, new, _identities(t))
    return [e.EntrantSubstituted(entrant, new.player, new.id, new.name_key)]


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
    return {each.player or each.name_key for each in t.entrants.values()}


def _claim(t: Tournament, new: Newcomer, taken: set[str | None]) -> None:
    if t.play == "online" and not new.player:
        raise invalid("player", msg("In an online tournament every entrant needs an account."))
    if (new.player or new.name_key) in taken:
        if new.row:
            doubled = Refusal(
                "already_entered", "Row {row}: that name is entered already.", row=new.row
            )
            raise doubled.with_facts(row=new.row)
        raise Refusal("already_entered", "That person is entered already.")
    taken.add(new.player or new.name_key)
