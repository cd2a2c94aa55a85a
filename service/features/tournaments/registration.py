"""Bringing people into a tournament: players by their accounts, and others by name."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.events import Event, Json
from domain.messages import Refusal, invalid, msg
from domain.tournament import consent, entry, limits
from domain.tournament.entry import Newcomer
from domain.tournament.events import Person
from domain.tournament.state import Tournament
from service.eventstore.idempotency import Caller
from service.features.accounts import names
from service.features.accounts.blocks import Blocks
from service.features.accounts.queries import PlayerQueries
from service.features.tournaments import sheets
from service.features.tournaments.commands import Rule, TournamentCommands, require_admin
from service.features.tournaments.store import names_of
from service.http.scopes import SCOPES, Scope, require_any
from service.runtime.signer import Signer
from service.storage.hashes import Hashes

LONGEST_NAME = 80


@dataclass(frozen=True)
class Registration:
    _tournaments: TournamentCommands
    _players: PlayerQueries
    _blocks: Blocks
    _hashes: Hashes
    _signer: Signer

    def enter(
        self,
        tournament: str,
        caller: Caller,
        entries: Sequence[Json],
        invite: str | None = None,
        scopes: Collection[Scope] = SCOPES,
    ) -> tuple[Tournament, list[str]]:
        """Enter all of these or none. Returns their ids as entrants."""
        newcomers, kept = self._newcomers(caller, entries)
        first = newcomers[0]
        alone = len(newcomers) == 1 and first.includes(caller.id)

        def rule(t: Tournament) -> Sequence[Event]:
            admin = caller.id in t.admins and "organise" in scopes
            if alone and not admin and not any(each.bot for each in first.people):
                require_any(scopes, "play")
                if any(
                    self._blocks.has(one.player, caller.id) for one in first.members if one.player
                ):
                    raise Refusal("blocked", "That player has blocked you.")
                invited = self._signer.matches(invite, "entry", tournament)
                events = consent.enter_oneself(t, first._replace(seed=None), caller.id, invited)
            else:
                require_any(scopes, "organise")
                require_admin(t, caller.id)
                events = entry.enter(t, newcomers, caller.id)
            self._keep_names(tournament, kept)
            return events

        t = self._tournaments.execute(tournament, caller, "enter", rule)
        if alone and (mine := t.entry_of(caller.id)):  # who may have come back to an earlier entry
            return t, [mine.id]
        return t, [new.id for new in newcomers]

    def substitution(self, tournament: str, caller: Caller, person: Json) -> Rule:
        """The rule by which this person takes over an entrant's place."""
        [new], kept = self._newcomers(caller, [person])

        def rule(t: Tournament, entrant: str, seen: Tournament | None = None) -> Sequence[Event]:
            events = entry.substitute(t, entrant, new, person["member"], caller.id, seen)
            self._keep_names(tournament, kept)
            return events

        return rule

    def correction(self, tournament: str, changes: Json) -> Rule:
        """Return the rule that changes an entrant's seed, club or typed name."""
        if changes.get("club"):
            changes["club"] = names.tidy(changes["club"], "club", LONGEST_NAME)
        name = changes.get("name") and _typed(changes["name"])

        def rule(t: Tournament, entrant: str, seen: Tournament | None = None) -> Sequence[Event]:
            events = entry.change(t, entrant, changes, seen)
            if name is None:
                return events
            entry.require_same_holder(t, seen, entrant)
            renamed = entry.rename(t, entrant, changes["member"], name and self._name_key(name))
            found = t.entrants[entrant]
            name_id = entrant if renamed.member is None else found.people[renamed.member].name_id
            if name == (self._hashes.get(names_of(tournament), name_id)[0] or ""):
                return events
            limits.require_room(t, [renamed])
            self._keep_names(tournament, {name_id: name})
            return [*events, renamed]

        return rule

    def admission(self, caller: Caller) -> Rule:
        """Return the rule that lets an entrant in, or back in."""

        def rule(t: Tournament, entrant: str, seen: Tournament | None = None) -> Sequence[Event]:
            events = entry.admit(t, entrant, caller.id, seen)
            if t.running:
                for player in t.entrant(entrant).players:
                    self._require_account(player)
            return events

        return rule

    def forget_names(self, tournament: str) -> None:
        """Erase every name that was typed into a tournament that a moderator has removed."""
        self._hashes.erase(names_of(tournament))

    def player_meant(self, person: Json) -> str:
        """The id of the player who is given by id or by name."""
        if "player" in person:
            self._require_account(person["player"])
            return str(person["player"])
        if found := self._players.find(person.get("name", "")):
            self._require_account(found.id)
            return found.id
        raise invalid("name", msg("There is no such player."))

    def as_meant(self, t: Tournament, given: Json, me: str) -> Json:
        """Find the accounts that are meant. Where nobody is named, it is the caller.

        Online, a name is that of a player. In a hall it is so only for a partner whom a player
        names, if an account has that name, since that account must then accept.
        """
        if "members" in given:
            return given | {"members": [self.as_meant(t, each, me) for each in given["members"]]}
        if not given.keys() & {"name", "player", "bot"}:
            return given | {"player": me}
        if "name" not in given:
            return given
        partner = t.terms.pairs and me not in t.admins and self._players.find(given["name"])
        return (
            given | {"player": self.player_meant(given)} if t.play == "online" or partner else given
        )

    def from_roster(self, t: Tournament, person: Json) -> Json:
        """Find the account that a row means. If its id is from another server, its name is used."""
        if "members" in person:
            members = ({"row": person["row"], "player": None} | each for each in person["members"])
            return person | {"members": [self.from_roster(t, each) for each in members]}
        if person["player"] and self._players.has_account(person["player"]):
            return person
        if t.play != "online":
            return person | {"player": None}
        if person["player"] and self._players.is_erased(person["player"]):
            reason = msg("This player has erased their account. Delete the row.")
            raise sheets.fault(person["row"], reason)
        if found := self._players.find(person["name"]):
            return person | {"player": found.id}
        reason = msg(
            "No player is called “{name}”. Online, entrants need accounts.", name=person["name"]
        )
        raise sheets.fault(person["row"], reason)

    def _require_account(self, player: str, row: int | None = None) -> None:
        if not self._players.has_account(player):
            raise invalid("player", msg("There is no such player."))
        if self._players.is_banned(player):
            reason = msg(
                "{name} is banned from this server.", name=self._players.profile(player).name
            )
            raise sheets.fault(row, reason) if row else invalid("player", reason)

    def _name_key(self, name: str) -> str:
        return self._signer.sign("name", names.plain(name))

    def _newcomers(
        self, caller: Caller, entries: Sequence[Json]
    ) -> tuple[list[Newcomer], dict[str, str]]:
        """Also the names to keep, by `name_id`."""
        request, kept = caller.new_id(), dict[str, str]()

        def person(given: Json, *place: int) -> Person:
            name_id = self._signer.sign("entrant", request, *map(str, place), length=10)
            if player := given.get("player"):
                self._require_account(player, given.get("row"))
            if player or not given.get("name"):
                return Person(player, name_id, None, given.get("bot"))
            kept[name_id] = _typed(given["name"])
            return Person(None, name_id, self._name_key(kept[name_id]))

        def newcomer(n: int, given: Json) -> Newcomer:
            who, club = person(given, n), given.get("club")
            return Newcomer(
                who.name_id,
                who.player,
                who.name_key,
                seed=given.get("seed"),
                club=names.tidy(club, "club", LONGEST_NAME) if club else None,
                row=given.get("row"),
                bot=who.bot,
                members=tuple(person(m, n, k) for k, m in enumerate(given.get("members", ()))),
            )

        return [newcomer(*each) for each in enumerate(entries)], kept

    def _keep_names(self, tournament: str, kept: dict[str, str]) -> None:
        """Before the append, so that no entrant is ever without a name."""
        if kept:
            self._hashes.put(names_of(tournament), kept)


def _typed(name: str) -> str:
    return names.without_bot_mark(names.tidy(name, longest=LONGEST_NAME))
