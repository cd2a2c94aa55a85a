"""The decider of tournaments checks who may give a command, and passes it to its rule."""

from random import Random
from typing import NamedTuple

from domain.decider import Context, Decider
from domain.events import Command, Event
from domain.messages import Refusal, not_found
from domain.tournament import (
    claims,
    consent,
    entry,
    founding,
    limits,
    messages,
    results,
    rounds,
    seeds,
)
from domain.tournament import commands as c
from domain.tournament import events as e
from domain.tournament.codes import Codes
from domain.tournament.evolving import replay
from domain.tournament.state import Seen, Tournament


class TournamentLookups(NamedTuple):
    codes: Codes
    random: Random
    seen: Seen = None


def decide(
    t: Tournament | None, command: Command, context: Context[TournamentLookups]
) -> list[Event]:
    if isinstance(command, c.Create):
        return [] if t else [command.created]
    if not t or t.deleted:
        raise not_found()
    if context.by and not _needs_no_admin(t, command, context.by):
        require_admin(t, context.by)
    events = _apply_rule(t, command, context)
    if context.by:
        limits.require_room(t, events)
    return events


TOURNAMENT = Decider[Tournament, TournamentLookups](initial=None, decide=decide, evolve=replay)


def require_admin(t: Tournament, player: str | None) -> None:
    if player not in t.admins:
        raise not_an_admin()


def not_an_admin() -> Refusal:
    return Refusal("not_an_admin", "Only an admin of this tournament can do that.")


def _needs_no_admin(t: Tournament, command: Command, player: str) -> bool:
    match command:
        case c.CheckIn(entrant) | c.Drop(entrant):
            return player in t.entrant(entrant).players
        case c.UndoClaim(entrant, member):
            return player == t.entrant(entrant).person(member).player
    return isinstance(command, c.EnterOneself | c.Confirm | c.Claim | c.ReportPlaces)


def _apply_rule(
    t: Tournament, command: Command, context: Context[TournamentLookups]
) -> list[Event]:
    by, now, (codes, random, seen) = context
    match command:
        case c.ChangeTerms(changes):
            return founding.change_terms(t, changes, now, seen)
        case c.Finish():
            return rounds.finish(t, seen)
        case c.Delete():
            return rounds.delete(t)
        case c.AddAdmin(player):
            return founding.add_admin(t, player)
        case c.RemoveAdmin(player):
            return founding.remove_admin(t, player)
        case c.Enter(newcomers):
            return entry.enter(t, newcomers, by)
        case c.EnterOneself(newcomer, invite) if by:
            return consent.enter_oneself(t, newcomer, by, codes.is_invite(invite))
        case c.ChangeEntrant():
            return _change_entrant(t, command, seen)
        case c.Seed(how, figures, season):
            return seeds.seed(t, how, figures, season, random)
        case c.CheckIn(entrant):
            return consent.check_in(t, entrant, by, now)
        case c.Confirm(entrant):
            return consent.confirm(t, entrant, by)
        case c.Drop(entrant):
            return entry.drop(t, entrant, by, seen)
        case c.Disqualify(entrant):
            return entry.disqualify(t, entrant, seen)
        case c.Admit(entrant):
            return entry.admit(t, entrant, by, seen)
        case c.Substitute(entrant, newcomer, member):
            return entry.substitute(t, entrant, newcomer, member, by, seen)
        case c.KeepApart(pairs):
            return entry.keep_apart(t, pairs, seen)
        case c.SendMessage(message) if by:
            return messages.send(t, message, by, now)
        case c.Claim(entrant, member, code, as_admin) if by:
            if code:
                codes.require_claim(t, entrant, member, code)
            granted = code or (as_admin and by in t.admins)
            return (claims.grant if granted else claims.request)(t, entrant, member, by)
        case c.UndoClaim(entrant, member):
            return claims.undo(t, entrant, member, seen)
        case c.ApproveClaim(player):
            if player not in t.claims:
                raise not_found()
            return claims.grant(t, *t.claims[player], player)
        case c.RefuseClaim(player):
            return [e.ClaimRefused(*t.claims[player], player)] if player in t.claims else []
        case c.Draw() if t.held and not by:
            return []
        case c.Draw(number) if by and number <= len(t.rounds):
            raise rounds.AlreadyDrawn(t)
        case c.Draw(number, publish):
            return rounds.draw(t, number, random, codes.game_id if publish else None)
        case c.StartOnTime():
            return rounds.start_on_time(t, now, random, codes.game_id)
        case c.Reseat(number, tables, byes):
            return rounds.reseat(t, number, tables, byes, seen)
        case c.Publish(number):
            return rounds.publish(t, number, codes.game_id, seen)
        case c.Discard(number):
            return rounds.discard(t, number, command.reason, seen)
        case c.ChangeClocks(table, extend, paused):
            return rounds.change_clocks(t, table, extend, paused, seen)
        case c.RuleOnResult(number, table, outcome):
            return results.rule(t, number, table, outcome, command.reason, seen)
        case c.ReportPlaces(number, table, outcome, code):
            seat = codes.seat_of(t, number, table, by, code)
            events = results.report(t, number, table, seat, outcome)
            if events and code and number < len(t.published):  # A late slip can only repeat itself.
                raise Refusal("not_a_player", "The next round has begun. Ask an admin.")
            return events
        case c.TakeResult(number, table, game, places, idle, scores):
            return results.take_result(t, number, table, game, places, idle, scores)
        case c.Withdraw(player):
            return entry.withdraw(t, player)
        case c.Hide(hidden):
            return [] if t.hidden == hidden else [e.TournamentHidden(hidden)]
        case c.Strike(struck):
            return [] if t.struck == struck else [e.TournamentStruck(struck)]
        case c.Remove():
            hiding = _apply_rule(t, c.Hide(True), context)
            ending = rounds.finish(t) if t.running else []
            return [*hiding, *ending, *([] if t.blanked else [e.TournamentBlanked()])]
    raise TypeError(f"a tournament has no rule for {command.type}")


def _change_entrant(t: Tournament, command: c.ChangeEntrant, seen: Seen) -> list[Event]:
    events = entry.change(t, command.entrant, command.changes, seen)
    if renaming := command.renaming:
        entry.require_same_holder(t, seen, command.entrant)
        renamed = entry.rename(t, command.entrant, renaming.member, renaming.name_key)
        # After a crash, the name may have been stored without the event that holds its key.
        person = t.entrant(command.entrant).person(renamed.member or 0)
        if renaming.differs or renamed.name_key not in (None, person.name_key):
            limits.require_room(t, [renamed])
            events.append(renamed)
    if command.new_external_id:
        entry.require_same_holder(t, seen, command.entrant)
        entry.require_not_hidden(t)
        events.append(e.ExternalIdChanged(command.entrant))
    return events
