"""Registration brings people into a tournament: players by their accounts, and others by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace

from domain.events import Command
from domain.messages import Refusal, invalid, msg
from domain.tournament import commands as c
from domain.tournament.entry import Newcomer, reserve_for
from domain.tournament.events import Person
from domain.tournament.state import Entrant, Tournament
from service.eventstore.idempotency import Caller
from service.features.accounts import names
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import Blocks
from service.features.tournaments import requests, sheets
from service.features.tournaments.access import Acting
from service.features.tournaments.store import ExternalIds, Tournaments, TypedNames
from service.features.tournaments.views import EntrantView
from service.http.scopes import require_any
from service.runtime.signer import Signer

LONGEST_NAME = 80


class Applicant(Struct, frozen=True):
    """An applicant is a person, a bot or a pair, as a request or a roster's row names them."""

    player: str | None = None
    name: str | None = None
    bot: str | None = None
    members: tuple["Applicant", ...] = ()
    seed: int | None = None
    club: str | None = None
    row: int | None = None
    external_id: str | None = None


@dataclass
class Registration:
    _tournaments: Tournaments
    _typed: TypedNames
    _ids: ExternalIds
    _players: PlayerQueries
    _blocks: Blocks
    _signer: Signer

    def enter(
        self,
        acting: Acting,
        applicants: Sequence[Applicant],
        invite: str | None = None,
        reason: str | None = None,
    ) -> list[EntrantView]:
        """Enter all of these or none."""
        newcomers, typed = self._newcomers(me := acting.me, applicants)
        first = newcomers[0]
        alone = len(newcomers) == 1 and first.includes(me.id)
        with_bot = any(each.bot for each in first.people)
        ids = {
            n.id: a.external_id for n, a in zip(newcomers, applicants, strict=True) if a.external_id
        }
        if alone and not (with_bot or ids or me.acts_as_one_of(acting.before.admins)):
            require_any(me.scopes, "play")
            if any(self._blocks.has(one.player, me.id) for one in first.members if one.player):
                raise Refusal("blocked", "That player has blocked you.")
            command: Command = c.EnterOneself(first._replace(seed=None), invite, reason=reason)
        else:
            require_any(me.scopes, "organise")
            command = c.Enter(newcomers, reason=reason)
        t = self._handle(acting, command, typed, ids)
        mine = t.entry_of(me.id) if alone else None  # They may have come back to an earlier entry.
        return acting.show_entrants(t, *[mine.id] if mine else (new.id for new in newcomers))

    def substitute(
        self, acting: Acting, entrant: str, body: requests.SubstituteRequest
    ) -> Tournament:
        [new], typed = self._newcomers(acting.me, [self.as_meant(acting, body)])
        place, reserve = acting.before.entrant(entrant), reserve_for(acting.before, entrant, new)
        name_id = place.name_id if place.members else new.id  # A pair's id stays with the pair.
        own_id = body.external_id
        if reserve and not (own_id or place.members):
            own_id = self._ids.of(acting.tournament).get(reserve.name_id)
        command = c.Substitute(entrant, new, body.member, **body.why)
        ids, leaving = {name_id: own_id} if own_id else {}, [place, *filter(None, [reserve])]
        return self._handle(acting, command, typed, ids, leaving)

    def correct(
        self, acting: Acting, entrant: str, body: requests.SeedingChangeRequest
    ) -> Tournament:
        """Change an entrant's seed, club, typed name or id."""
        club = body.club and names.tidy(body.club, "club", LONGEST_NAME)
        changes = {k: v for k, v in {"seed": body.seed, "club": club}.items() if v is not UNSET}
        why, renaming, typed = body.why, None, {}
        if body.name is not None:
            name, found = body.name and _typed(body.name), acting.before.entrant(entrant)
            of_the_pair = found.members and body.member is None
            name_id = entrant if of_the_pair else found.person(body.member or 0).name_id
            if name != self._typed.of(acting.tournament).get(name_id, ""):
                typed[name_id] = name
            renaming = c.Renaming(body.member, name and self._name_key(name), bool(typed))
        ids, holder = {}, acting.before.entrant(entrant).name_id
        if body.external_id not in (UNSET, self._ids.of(acting.tournament).get(holder) or None):
            ids[holder] = body.external_id or ""
        if renaming or ids:
            # If the entry changes hands meanwhile, `name_id` is another's, and this is refused.
            why["seen_version"] = body.seen_version or acting.before.version
        command = c.ChangeEntrant(entrant, changes, renaming, bool(ids), **why)
        return self._handle(acting, command, typed, ids)

    def player_meant(self, player: str | None, name: str | None = None) -> str:
        """Return the id of the player who is given by id or by name, if they can take part."""
        if not player and (found := self._players.find(name or "")):
            player = found.id
        if not player:
            raise invalid("name", msg("There is no such player."))
        self.require_account(player)
        return player

    def as_meant(self, acting: Acting, who: requests.WhoRequest | Applicant) -> Applicant:
        """Find the accounts that are meant. Where nobody is named, it is the caller.

        Online, a name is that of a player. In a hall it is so only for a partner whom a player
        names, if an account has that name, since that account must then accept.
        """
        t, me = acting.before, acting.me.id
        given = msgspec.convert(who, Applicant, from_attributes=True)
        if given.members:
            return replace(given, members=tuple(self.as_meant(acting, m) for m in given.members))
        if not given.name:
            return given if given.player or given.bot else replace(given, player=me)
        partner = t.terms.pairs and me not in t.admins and self._players.find(given.name)
        by_account = t.play == "online" or partner
        return replace(given, player=self.player_meant(None, given.name)) if by_account else given

    def from_roster(self, t: Tournament, given: Applicant) -> Applicant:
        """Find the account that a row means. If its id is from another server, its name is used."""
        if given.members:
            members = (self.from_roster(t, replace(each, row=given.row)) for each in given.members)
            return replace(given, members=tuple(members))
        if given.player and self._players.has_account(given.player):
            return given
        if t.play != "online":
            return replace(given, player=None)
        if given.player and self._players.is_erased(given.player):
            reason = msg("This player has erased their account. Delete the row.")
        elif found := self._players.find(given.name or ""):
            return replace(given, player=found.id)
        else:
            reason = msg(
                "No player is called “{name}”. Online, entrants need accounts.", name=given.name
            )
        raise sheets.fault(given.row or 0, reason)

    def require_account(self, player: str, row: int | None = None) -> None:
        if not self._players.has_account(player):
            raise invalid("player", msg("There is no such player."))
        if self._players.is_banned(player):
            name = self._players.profile(player).name
            reason = msg("{name} is banned from this server.", name=name)
            raise sheets.fault(row, reason) if row else invalid("player", reason)

    def _handle(
        self,
        acting: Acting,
        command: Command,
        typed: Mapping[str, str],
        ids: Mapping[str, str],
        leaving: Sequence[Entrant] = (),
    ) -> Tournament:
        def keep() -> None:
            if ids:
                self._require_unused(acting.tournament, ids, {each.name_id for each in leaving})
            self._typed.keep(acting.tournament, typed)
            self._ids.keep(acting.tournament, ids)

        return acting.handle(command, keep=keep)

    def _require_unused(self, tournament: str, ids: Mapping[str, str], leaving: set[str]) -> None:
        """Refuse an id that another entry has. The command's lock keeps the answer true."""
        entrants, kept = self._tournaments.load(tournament).entrants, self._ids.of(tournament)
        holders = {each.name_id for each in entrants.values()}
        used = {kept.get(each) for each in holders - leaving - ids.keys()}
        for each in filter(None, ids.values()):
            if each in used:
                raise Refusal("already_entered", "Another entrant has the id “{id}”.", id=each)
            used.add(each)

    def _name_key(self, name: str) -> str:
        return self._signer.sign("name", names.plain(name))

    def _newcomers(
        self, caller: Caller, applicants: Sequence[Applicant]
    ) -> tuple[list[Newcomer], dict[str, str]]:
        """Return the newcomers, and their typed names by `name_id`."""
        request, typed = caller.new_id(), dict[str, str]()

        def person(given: Applicant, *place: int) -> Person:
            name_id = self._signer.sign("entrant", request, *map(str, place), length=10)
            if given.player:
                self.require_account(given.player, given.row)
            if given.player or not given.name:
                return Person(given.player, name_id, None, given.bot)
            typed[name_id] = _typed(given.name)
            return Person(None, name_id, self._name_key(typed[name_id]))

        def newcomer(n: int, given: Applicant) -> Newcomer:
            who = person(given, n)
            club = given.club and names.tidy(given.club, "club", LONGEST_NAME)
            members = tuple(person(each, n, k) for k, each in enumerate(given.members))
            facts = who.name_id, who.player, who.name_key, given.seed, club, given.row, who.bot
            return Newcomer(*facts, members)

        return [newcomer(*each) for each in enumerate(applicants)], typed


def _typed(name: str) -> str:
    return names.without_bot_mark(names.tidy(name, longest=LONGEST_NAME))
