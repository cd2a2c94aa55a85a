"""How events change a tournament."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.events import Event
from domain.log import Entry
from domain.tournament import events as e
from domain.tournament.limits import counted_as
from domain.tournament.state import Claim, Entrant, Heat, Round, Tournament
from domain.tournament.terms import Terms


def replay(tournament: Tournament | None, entries: Iterable[Entry]) -> Tournament:
    for entry in entries:
        if isinstance(new := entry.event, e.TournamentCreated):
            terms = _settled(new.terms, new.play)
            tournament = Tournament(
                new.game,
                new.options,
                new.play,
                terms,
                (new.admin,),
                {},
                entry.at,
                1,
                board=new.board,
            )
        assert tournament
        if counted := counted_as(tournament, entry.event):
            counts = tournament.counts
            more = {name: counts.get(name, 0) + 1 for name in counted}
            tournament = replace(tournament, counts=counts | more)
        tournament = replace(evolve(tournament, entry.event, entry.at), version=entry.version)
    assert tournament
    return tournament


def evolve(t: Tournament, event: Event, at: int = 0) -> Tournament:
    match event:
        case e.ResultReported(number, table, places, ruled):
            heat = t.heat(number, table)
            return _heat(
                t,
                number,
                table,
                places=places,
                ruled=ruled,
                played_by=heat.played_by or tuple(each.name_id for each in t.people_at(heat)),
                finished_at=heat.finished_at or at,
                result_version=t.version + 1,
            )
        case e.PlacesReported(number, table, seat, places):
            reports = *t.heat(number, table).reports, (seat, places)
            return _heat(t, number, table, reports=reports)
        case e.EntrantAdded():
            return _added(t, event)
        case e.EntryConfirmed(entrant, player):
            return _confirmed(t, entrant, player)
        case e.ClaimRequested(entrant, member, player):
            return replace(t, claims=t.claims | {player: Claim(entrant, member)})
        case e.ClaimRefused(player=player):
            return replace(t, claims={p: claim for p, claim in t.claims.items() if p != player})
        case e.EntryClaimed(entrant, member, player):
            t = _confirmed(_person(t, entrant, member, player=player), entrant, player)
            return replace(t, claims={p: claim for p, claim in t.claims.items() if p != player})
        case e.EntrantChanged(entrant, seed, club):
            return _entrant(t, entrant, seed=seed, club=club)
        case e.EntrantAdmitted(entrant):
            return _entrant(t, entrant, status="active")
        case e.EntrantCheckedIn(entrant):
            return _entrant(t, entrant, checked_in=True)
        case e.EntrantDropped(entrant):
            return _entrant(t, entrant, status="dropped")
        case e.EntrantDisqualified(entrant):
            return _entrant(t, entrant, status="disqualified", was=t.entrants[entrant].status)
        case e.EntrantReinstated(entrant):
            return _entrant(t, entrant, status=t.entrants[entrant].was)
        case e.EntrantSubstituted(entrant, player, name_id, name_key, member):
            new = {"player": player, "name_id": name_id, "name_key": name_key, "bot": None}
            return _person(t, entrant, member, **new)
        case e.RoundDrawn(number, stage, tables, byes, resting, advance, go_on, ahead):
            heats = [*map(Heat, tables)]
            drawn = Round(number, stage, tuple(heats), byes, resting, advance, go_on, ahead)
            return replace(t, rounds=(*t.rounds, drawn), drawn_from=t)
        case e.RoundReseated(number, tables, byes):
            return _round(t, number, heats=tuple(map(Heat, tables)), byes=byes)
        case e.RoundDiscarded(number):
            return _before_round(t, number)
        case e.RoundWithdrawn(number):
            return replace(
                _before_round(t, number),
                status="active" if number > 1 else "open",
                withdrawn=(*t.withdrawn, t.round(number)),
                held=True,
            )
        case e.TablesCalledOff(number, called_off):
            heats = [
                replace(heat, called_off=n in called_off)
                for n, heat in enumerate(t.round(number).heats, start=1)
            ]
            return _round(t, number, heats=tuple(heats))
        case e.RoundPublished(number, games):
            heats = [
                replace(heat, game=games[n] if games else None)
                for n, heat in enumerate(t.round(number).heats)
            ]
            private = t.terms.visibility == "private" or t.hidden
            t = _round(t, number, heats=tuple(heats), published=True, private=private, began_at=at)
            return replace(t, status="active", drawn_from=None, held=False, delayed=False)
        case e.RoundClocksChanged():
            return _clocks(t, event) if event.tables else _timer(t, event, at)
        case e.LeagueDrawn():
            return replace(t, league=event)
        case e.ApartSet(pairs):
            return replace(t, apart=pairs)
        case e.TermsChanged(terms):
            if _times(terms) != _times(t.terms):
                t = replace(t, scheduled=t.version + 1, delayed=False)
            return replace(t, terms=_settled(terms, t.play))
        case e.StartDelayed():
            return replace(t, delayed=True)
        case e.AdminAdded(player):
            return replace(t, admins=(*t.admins, player))
        case e.AdminRemoved(player):
            return replace(t, admins=tuple(admin for admin in t.admins if admin != player))
        case e.TournamentHidden(hidden):
            return replace(t, hidden=hidden)
        case e.TournamentFinished():
            return replace(t, status="finished")
        case e.TournamentCancelled():
            return replace(t, status="cancelled")
    return t


def _settled(terms: Terms, play: str) -> Terms:
    return replace(terms, rated=play == "online") if terms.rated is None else terms


def _times(terms: Terms) -> object:
    return terms.check_in_opens_at, terms.starts_at


def _added(t: Tournament, new: e.EntrantAdded) -> Tournament:
    entrant = Entrant(
        *(new.entrant, new.player, new.entrant, new.name_key, new.seed, new.club),
        status="waiting" if new.waiting else "active",
        bot=new.bot,
        members=new.members,
    )
    entrant = replace(entrant, checked_in=all(each.bot for each in entrant.people))
    t = replace(t, entrants=t.entrants | {entrant.id: entrant})
    return _confirmed(t, entrant.id, new.confirmed_by) if new.confirmed_by else t


def _confirmed(t: Tournament, entrant: str, player: str) -> Tournament:
    mine = {each.name_id: player for each in t.entrants[entrant].people if each.player == player}
    return replace(t, confirmed=t.confirmed | mine)


def _person(t: Tournament, entrant: str, member: int, **changes: object) -> Tournament:
    """What others had claimed is no longer there to be had."""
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
    league = t.league if number > 1 else None  # it was drawn with the first round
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
