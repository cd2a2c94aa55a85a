"""Bringing people into a tournament: players by their accounts, and others by name."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.events import Event, Json
from domain.messages import invalid, msg
from domain.tournament import entry
from domain.tournament.entry import Newcomer
from domain.tournament.events import Person
from domain.tournament.state import Tournament
from service.eventstore.idempotency import Caller
from service.features.accounts import names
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
                invited = self._signer.matches(invite, "entry", tournament)
                events = entry.enter_oneself(t, first._replace(seed=None), caller.id, invited)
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

        def rule(t: Tournament, entrant: str) -> Sequence[Event]:
            events = entry.substitute(t, entrant, new, person["member"])
            self._keep_names(tournament, kept)
            return events

        return rule

    def player_meant(self, person: Json) -> str:
        """The id of the player who is given by id or by name."""
        if "player" in person:
            self._require_account(person["player"])
            return str(person["player"])
        if found := self._players.find(person.get("name", "")):
            return found.id
        raise invalid("name", msg("There is no such player."))

    def as_meant(self, t: Tournament, given: Json, me: str) -> Json:
        """Online, a name is that of a player. Where nobody is named, it is the caller."""
        if "members" in given:
            return given | {"members": [self.as_meant(t, each, me) for each in given["members"]]}
        if not given.keys() & {"name", "player", "bot"}:
            return given | {"player": me}
        online = "name" in given and t.play == "online"
        return given | {"player": self.player_meant(given)} if online else given

    def from_roster(self, t: Tournament, person: Json) -> Json:
        """If a row's id is erased, or from another server, its name is used."""
        if "members" in person:
            members = ({"row": person["row"], "player": None} | each for each in person["members"])
            return person | {"members": [self.from_roster(t, each) for each in members]}
        if person["player"] and self._players.has_account(person["player"]):
            return person
        if t.play != "online":
            return person | {"player": None}
        if found := self._players.find(person["name"]):
            return person | {"player": found.id}
        reason = msg(
            "No player is called “{name}”. Online, entrants need accounts.", name=person["name"]
        )
        raise sheets.fault(person["row"], reason)

    def _require_account(self, player: str) -> None:
        if not self._players.has_account(player):
            raise invalid("player", msg("There is no such player."))

    def _newcomers(
        self, caller: Caller, entries: Sequence[Json]
    ) -> tuple[list[Newcomer], dict[str, str]]:
        """Also the names to keep, by `name_id`."""
        request, kept = caller.new_id(), dict[str, str]()

        def person(given: Json, *place: int) -> Person:
            name_id = self._signer.sign("entrant", request, *map(str, place), length=10)
            if player := given.get("player"):
                self._require_account(player)
            if player or not given.get("name"):
                return Person(player, name_id, None, given.get("bot"))
            kept[name_id] = names.tidy(given["name"], longest=LONGEST_NAME)
            return Person(None, name_id, self._signer.sign("name", names.plain(kept[name_id])))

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
