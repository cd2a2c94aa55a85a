"""Bringing people into a tournament: players by their accounts, and others by name."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.events import Event, Json
from domain.messages import invalid, msg
from domain.tournament import entry
from domain.tournament.entry import Newcomer
from domain.tournament.state import Tournament
from service.eventstore.idempotency import Caller
from service.features.accounts import names
from service.features.accounts.queries import PlayerQueries
from service.features.tournaments import sheets
from service.features.tournaments.commands import Rule, TournamentCommands, require_admin
from service.features.tournaments.store import names_of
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
        self, tournament: str, caller: Caller, people: Sequence[Json], invite: str | None = None
    ) -> tuple[Tournament, list[str]]:
        """Enter all of these people or none. Returns their ids as entrants."""
        newcomers = self._newcomers(caller, people)
        alone = [new.player for new in newcomers] == [caller.id]

        def rule(t: Tournament) -> Sequence[Event]:
            if alone and caller.id not in t.admins:
                invited = self._signer.matches(invite, "entry", tournament)
                return entry.enter_oneself(t, newcomers[0]._replace(seed=None), invited)
            require_admin(t, caller.id)
            events = entry.enter(t, newcomers)
            self._keep_names(tournament, newcomers, people)
            return events

        t = self._tournaments.execute(tournament, caller, "enter", rule)
        by_player = {each.player: each.id for each in t.entrants.values()}
        return t, [by_player[new.player] if new.player else new.id for new in newcomers]

    def substitution(self, tournament: str, caller: Caller, person: Json) -> Rule:
        """The rule by which this person takes over an entrant's place."""
        [new] = self._newcomers(caller, [person])

        def rule(t: Tournament, entrant: str) -> Sequence[Event]:
            events = entry.substitute(t, entrant, new)
            self._keep_names(tournament, [new], [person])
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

    def with_account(self, t: Tournament, person: Json) -> Json:
        """Online, a name is that of a player."""
        online = "name" in person and t.play == "online"
        return person | {"player": self.player_meant(person)} if online else person

    def from_roster(self, t: Tournament, person: Json) -> Json:
        """If a row's id is erased, or from another server, its name is used."""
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

    def _newcomers(self, caller: Caller, people: Sequence[Json]) -> list[Newcomer]:
        request = caller.new_id()
        return [
            self._newcomer(self._signer.sign("entrant", request, str(n), length=10), person)
            for n, person in enumerate(people)
        ]

    def _newcomer(self, entrant: str, person: Json) -> Newcomer:
        player, name_key = person.get("player"), None
        if player:
            self._require_account(player)
        else:
            name = names.tidy(person["name"], longest=LONGEST_NAME)
            name_key = self._signer.sign("name", names.plain(name))
        club = names.tidy(person["club"], "club", LONGEST_NAME) if person.get("club") else None
        return Newcomer(entrant, player, name_key, person.get("seed"), club, person.get("row"))

    def _keep_names(
        self, tournament: str, newcomers: Sequence[Newcomer], people: Sequence[Json]
    ) -> None:
        """Before the append, so that no entrant is ever without a name."""
        named = {
            new.id: names.tidy(person["name"], longest=LONGEST_NAME)
            for new, person in zip(newcomers, people, strict=True)
            if not new.player
        }
        if named:
            self._hashes.put(names_of(tournament), named)
