"""These functions apply events to a tournament."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.events import Event
from domain.log import Cause, Entry
from domain.tournament import events as e
from domain.tournament.limits import counted_as
from domain.tournament.state import Claim, Entrant, Heat, Round, Sent, Status, Tournament, Verdict
from domain.tournament.terms import Terms

BLANK_NAME = "—"
# A player who causes one of these for their own entry has said that they take part.
_TAKING_PART = (
    e.EntrantAdded | e.EntrantJoined | e.EntrantAdmitted | e.EntrantCheckedIn | e.EntrantSubstituted
)


def replay(tournament: Tournament | None, entries: Iterable[Entry]) -> Tournament:
    for entry in entries:
        if isinstance(new := entry.event, e.TournamentCreated):
            founding = new.game, new.options, new.play, _settled(new.terms, new.play)
            tournament = Tournament(*founding, (new.admin,), {}, entry.at, 1, board=new.board)
        assert tournament
        if counted := counted_as(tournament, entry.event):
            counts = tournament.counts
            more = {name: counts.get(name, 0) + 1 for name in counted}
            tournament = replace(tournament, counts=counts | more)
        tournament = replace(evolve(tournament, entry.event, entry.at), version=entry.version)
        if entry.cause:
            tournament = _own_act(tournament, entry.cause, entry.event)
    assert tournament
    return tournament


def _own_act(t: Tournament, cause: Cause, event: Event) -> Tournament:
    """Note who has joined or left of their own accord, which only the command's cause shows."""
    if not isinstance(event, _TAKING_PART | e.EntrantDropped):
        return t
    if not cause.by or cause.by not in t.entrants[event.entrant].players:
        return t
    if isinstance(event, e.EntrantDropped):
        declined = cause.by == t.entrants[event.entrant].awaited
        return t if declined else replace(t, left=t.left | {cause.by})
    return _confirmed(t, event.entrant, cause.by)


def evolve(t: Tournament, event: Event, at: int = 0) -> Tournament:
    match event:
        case e.ResultReported(number, table, places, ruled, absent, idle, scores):
            heat = t.heat(number, table)
            # A correction changes neither who played, nor who was idle, nor when it ended.
            seated = heat.played_by or tuple(each.name_id for each in t.people_at(heat))
            idle, at = heat.idle or idle, heat.finished_at or at
            kept = {"played_by": seated, "idle": idle, "finished_at": at}
            verdict = Verdict(places, absent, scores)._asdict()
            return _heat(t, number, table, ruled=ruled, **verdict, **kept)
        case e.PlacesReported(number, table, seat, places, absent, scores):
            reports = *t.heat(number, table).reports, (seat, Verdict(places, absent, scores))
            return _heat(t, number, table, reports=reports)
        case e.EntrantAdded():
            return _added(replace(t, entered_at=at), event)
        case e.ConfirmationsLapsed():
            return replace(t, lapsed=frozenset(t.confirmed.values()))
        case e.EntryConfirmed(entrant, player):
            return _confirmed(t, entrant, player)
        case e.ClaimRequested(entrant, member, player):
            return replace(t, claims=t.claims | {player: Claim(entrant, member)})
        case e.ClaimRefused(player=player):
            return replace(t, claims={p: claim for p, claim in t.claims.items() if p != player})
        case e.EntryClaimed(entrant, member, player):
            t = _confirmed(_person(t, entrant, member, player=player), entrant, player)
            return replace(t, claims={p: claim for p, claim in t.claims.items() if p != player})
        case e.ClaimUndone(entrant, member):
            name_id = t.entrants[entrant].people[member].name_id
            confirmed = {key: each for key, each in t.confirmed.items() if key != name_id}
            return replace(_person(t, entrant, member, player=None), confirmed=confirmed)
        case e.EntrantRenamed(entrant, int(member), name_key):
            return replace(_person(t, entrant, member, name_key=name_key), claims=t.claims)
        case e.EntrantJoined(entrant, waiting):
            return _joined(replace(t, entered_at=at), entrant, waiting)
        case e.EntrantChanged(entrant, seed, club):
            return _entrant(t, entrant, seed=seed, club=club)
        case e.EntrantsSeeded(order=order):
            seeded = {each: replace(t.entrants[each], seed=n) for n, each in enumerate(order, 1)}
            return replace(t, entrants=t.entrants | seeded)
        case e.EntrantAdmitted(entrant):
            t = replace(t, left=t.left.difference(t.entrants[entrant].players))
            return _entrant(t, entrant, status="active", awaited=None)
        case e.EntrantCheckedIn(entrant):
            return _entrant(replace(t, arrived_at=at), entrant, checked_in=True)
        case e.EntrantDropped(entrant):
            return _entrant(t, entrant, status="dropped")
        case e.EntrantDisqualified(entrant):
            return _entrant(t, entrant, status="disqualified", was=t.entrants[entrant].status)
        case e.EntrantReinstated(entrant):
            return _entrant(t, entrant, status=t.entrants[entrant].was)
        case e.EntrantSubstituted(entrant, player, name_id, name_key, member):
            new = {"player": player, "name_id": name_id, "name_key": name_key, "bot": None}
            t = _person(t, entrant, member, **new)
            # One act covers the whole tournament, as for a reserve who entered themselves.
            willing = player in t.confirmed.values() and player not in t.left | t.lapsed
            return _confirmed(t, entrant, player) if player and willing else t
        case e.RoundDrawn(number, stage, tables, byes, resting, advance, go_on):
            heats, more = tuple(map(Heat, tables)), (event.ahead, event.beaten, event.groups)
            drawn = Round(number, stage, heats, byes, resting, advance, go_on, *more)
            return replace(t, rounds=(*t.rounds, drawn), drawn_from=t)
        case e.RoundReseated(number, tables, byes):
            return _round(t, number, heats=tuple(map(Heat, tables)), byes=byes)
        case e.RoundDiscarded(number):
            return _before_round(t, number)
        case e.RoundWithdrawn(number):
            status, withdrawn = "active" if number > 1 else "open", (*t.withdrawn, t.round(number))
            return replace(_before_round(t, number), status=status, withdrawn=withdrawn, held=True)
        case e.TablesCalledOff(number, called_off):
            numbered = enumerate(t.round(number).heats, start=1)
            heats = tuple(replace(heat, called_off=n in called_off) for n, heat in numbered)
            return _round(t, number, heats=heats)
        case e.RoundPublished(number, games):
            numbered = enumerate(t.round(number).heats)
            heats = tuple(replace(heat, game=games[n] if games else None) for n, heat in numbered)
            t = _round(t, number, heats=heats, published=True, private=t.closed, began_at=at)
            t = _access_changed(t) if t.hidden else t
            return replace(t, status="active", drawn_from=None, held=False, delayed=False)
        case e.RoundClocksChanged():
            return _clocks(t, event) if event.tables else _timer(t, event, at)
        case e.LeagueDrawn():
            return replace(t, league=event)
        case e.MessageSent(message, admin):
            return replace(t, messages=(*t.messages, Sent(message, admin, at)))
        case e.ApartSet(pairs):
            return replace(t, apart=pairs)
        case e.TermsChanged(terms):
            opens, starts = t.terms.check_in_opens_at, t.terms.starts_at
            if terms.check_in_opens_at != opens or terms.starts_at != starts:
                t = replace(t, scheduled=t.version + 1, delayed=False)
            t = _access_changed(t) if terms.visibility != t.terms.visibility else t
            return replace(t, terms=_settled(terms, t.play))
        case e.StartDelayed():
            return replace(t, delayed=True)
        case e.AdminAdded(player):
            return replace(t, admins=(*t.admins, player))
        case e.AdminRemoved(player):
            return replace(t, admins=tuple(admin for admin in t.admins if admin != player))
        case e.TournamentHidden(hidden):
            return replace(_access_changed(t), hidden=hidden)
        case e.TournamentStruck(struck):
            return replace(t, struck=struck)
        case e.TournamentBlanked():
            game_name = t.terms.game_name and BLANK_NAME
            terms = replace(t.terms, name=BLANK_NAME, description="", game_name=game_name)
            entrants = {key: replace(each, club=None) for key, each in t.entrants.items()}
            return replace(t, terms=terms, entrants=entrants, blanked=True)
        case e.TournamentFinished():
            return replace(t, status="finished", finished_at=at)
        case e.TournamentReopened():
            return replace(t, status="active", finished_at=None)
        case e.TournamentDeleted():
            return replace(_access_changed(t), deleted=True)
        case e.TournamentCancelled():
            return replace(t, status="cancelled")
    return t


def _settled(terms: Terms, play: str) -> Terms:
    return replace(terms, rated=play == "online") if terms.rated is None else terms


def _access_changed(t: Tournament) -> Tournament:
    return replace(t, access_changed=bool(t.published or t.withdrawn))


def _added(t: Tournament, new: e.EntrantAdded) -> Tournament:
    status: Status = "pending" if new.awaited else "waiting" if new.waiting else "active"
    facts = new.entrant, new.player, new.entrant, new.name_key, new.seed, new.club, status
    entrant = Entrant(*facts, bot=new.bot, members=new.members, awaited=new.awaited)
    entrant = replace(entrant, checked_in=all(each.bot for each in entrant.people))
    t = replace(t, entrants=t.entrants | {entrant.id: entrant})
    return _confirmed(t, entrant.id, new.confirmed_by) if new.confirmed_by else t


def _joined(t: Tournament, entrant: str, waiting: bool) -> Tournament:
    """Move the entry to the end of the order of entry. One that comes back checks in again."""
    others = dict(t.entrants)
    was = others.pop(entrant)
    checked_in = was.checked_in and was.status != "dropped"
    now = replace(was, status="waiting" if waiting else "active", awaited=None)
    return replace(t, entrants=others | {entrant: replace(now, checked_in=checked_in)})


def _confirmed(t: Tournament, entrant: str, player: str) -> Tournament:
    mine = {each.name_id: player for each in t.entrants[entrant].people if each.player == player}
    t = replace(t, left=t.left - {player}, lapsed=t.lapsed - {player})
    return replace(t, confirmed=t.confirmed | mine)


def _person(t: Tournament, entrant: str, member: int, **changes: object) -> Tournament:
    """Change one person of an entry, and drop the claims that waited for their place."""
    t = replace(t, claims={p: each for p, each in t.claims.items() if each != (entrant, member)})
    if not (members := list(t.entrants[entrant].members)):
        return _entrant(t, entrant, **changes)
    members[member] = replace(members[member], **changes)
    return _entrant(t, entrant, members=tuple(members))


def _heat(t: Tournament, number: int, table: int, **changes: object) -> Tournament:
    heats = list(t.round(number).heats)
    heats[table - 1] = replace(heats[table - 1], **changes)
    return _round(t, number, heats=tuple(heats))


def _entrant(t: Tournament, entrant: str, **changes: object) -> Tournament:
    return replace(t, entrants=t.entrants | {entrant: replace(t.entrants[entrant], **changes)})


def _round(t: Tournament, number: int, **changes: object) -> Tournament:
    rounds = (replace(each, **changes) if each.number == number else each for each in t.rounds)
    return replace(t, rounds=tuple(rounds))


def _before_round(t: Tournament, number: int) -> Tournament:
    league = t.league if number > 1 else None  # It was drawn with the first round.
    return replace(t, rounds=t.rounds[: number - 1], league=league, drawn_from=None)


def _clocks(t: Tournament, change: e.RoundClocksChanged) -> Tournament:
    heats = list(t.round(change.round).heats)
    for table in change.tables:
        heat = heats[table - 1]
        paused = heat.paused if change.paused is None else change.paused
        heats[table - 1] = replace(heat, extended=heat.extended + change.extend, paused=paused)
    return _round(t, change.round, heats=tuple(heats))


def _timer(t: Tournament, change: e.RoundClocksChanged, at: int) -> Tournament:
    round_ = t.round(change.round)
    extended, paused_at = round_.extended + change.extend * 1000, round_.paused_at
    if change.paused:
        paused_at = paused_at or at
    elif change.paused is False and paused_at:
        extended, paused_at = extended + at - paused_at, None
    return _round(t, change.round, extended=extended, paused_at=paused_at)
