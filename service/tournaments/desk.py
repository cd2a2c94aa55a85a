"""Everything that can be asked of a tournament."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from domain.events import Event, Json
from domain.log import Cause, Entry, numbered
from domain.messages import Refusal, invalid, msg
from domain.tournament import entry, founding, rounds
from domain.tournament.entry import Newcomer
from domain.tournament.events import TournamentCreated
from domain.tournament.state import Tournament
from projections.tournament import tournaments_of
from service.accounts import names
from service.accounts.players import Players
from service.aside import aside
from service.caller import Caller
from service.repository import Repository
from service.seal import Seal
from service.storage.store import Store
from service.stream_names import id_of, tournament_stream

Rule = Callable[[Tournament], Sequence[Event]]
LONGEST_NAME = 80


def require_admin(admins: Sequence[str], player: str | None) -> None:
    if player not in admins:
        raise Refusal("not_an_admin", "Only an admin of this tournament can do that.")


class Desk:
    def __init__(
        self,
        tournaments: Repository[Tournament],
        store: Store,
        players: Players,
        seal: Seal,
        now: Callable[[], int],
    ) -> None:
        self._tournaments, self._store, self._players = tournaments, store, players
        self._seal, self._now = seal, now

    def load(self, tournament: str) -> Tournament:
        return self._tournaments.load(tournament_stream(tournament)).state

    def create(self, caller: Caller, created: TournamentCreated) -> tuple[str, Tournament]:
        tournament, cause = caller.new_id(), Cause({"type": "create"}, caller.player)
        first = partial(numbered, cause, [created], 0, self._now())
        return tournament, self._tournaments.create(
            tournament_stream(tournament), first, caller.receipt
        )

    def execute(
        self,
        tournament: str,
        caller: Caller | None,
        command: str,
        rule: Rule,
        reason: str | None = None,
    ) -> Tournament:
        """Store what `rule` decides. With no caller, the server itself is acting."""
        cause = Cause(
            {"type": command} | ({"reason": reason} if reason else {}),
            caller.player if caller else None,
        )

        def decide(t: Tournament) -> list[Entry]:
            return numbered(cause, rule(t), t.version, self._now())

        return self._tournaments.execute(
            tournament_stream(tournament), decide, caller.receipt if caller else None
        )

    def as_admin(
        self,
        tournament: str,
        caller: Caller,
        command: str,
        rule: Rule,
        reason: str | None = None,
        *,
        or_entrant: str | None = None,
    ) -> Tournament:
        """`or_entrant` names an entrant who may ask this for themselves."""

        def allowed(t: Tournament) -> Sequence[Event]:
            if not or_entrant or t.entrant(or_entrant).player != caller.player:
                require_admin(t.admins, caller.player)
            return rule(t)

        return self.execute(tournament, caller, command, allowed, reason)

    def as_seen(
        self, tournament: str, version: int | None, rule: Callable[..., Sequence[Event]]
    ) -> Rule:
        """`rule`, which is also given the tournament as the asker has `seen` it, if that is old."""

        def knowing(t: Tournament) -> Sequence[Event]:
            if version and version < t.version:
                return rule(t, seen=self._tournaments.at(tournament_stream(tournament), version))
            return rule(t)

        return knowing

    def enter(
        self, tournament: str, caller: Caller, people: Sequence[Json], invite: str | None = None
    ) -> tuple[Tournament, list[str]]:
        """Enter all of these people or none. Returns their ids as entrants."""
        newcomers = self._newcomers(caller, people)

        def rule(t: Tournament) -> Sequence[Event]:
            if caller.player not in t.admins and [new.player for new in newcomers] == [
                caller.player
            ]:
                invited = self._seal.matches(invite, "entry", tournament)
                return entry.enter_oneself(t, newcomers[0]._replace(seed=None), invited)
            require_admin(t.admins, caller.player)
            events = entry.enter(t, newcomers)
            self._keep_names(tournament, newcomers, people)
            return events

        t = self.execute(tournament, caller, "enter", rule)
        by_player = {each.player: each.id for each in t.entrants.values()}
        return t, [by_player[new.player] if new.player else new.id for new in newcomers]

    def substitute(self, tournament: str, caller: Caller, entrant: str, person: Json) -> Tournament:
        [new] = self._newcomers(caller, [person])

        def rule(t: Tournament) -> Sequence[Event]:
            events = entry.substitute(t, entrant, new)
            self._keep_names(tournament, [new], [person])
            return events

        return self.as_admin(tournament, caller, "substitute", rule, person.get("reason"))

    def draw(
        self, tournament: str, caller: Caller | None, number: int, *, publish: bool
    ) -> tuple[Tournament, bool]:
        """Returns whether this request drew the round, rather than finding it drawn."""
        found, game_id = False, self.game_ids(tournament) if publish else None

        def rule(t: Tournament) -> Sequence[Event]:
            nonlocal found
            found = number <= len(t.rounds)
            if t.held and not caller:
                return []
            return aside(lambda: rounds.draw(t, number, Random(), game_id))

        t = (
            self.as_admin(tournament, caller, "draw", rule)
            if caller
            else self.execute(tournament, None, "draw", rule)
        )
        return t, not found

    def game_ids(self, tournament: str) -> rounds.GameId:
        """Fixed ahead, so that whoever makes a table's game, however often, makes the same one."""

        def game_id(number: int, table: int, withdrawals: int) -> str:
            again = [str(withdrawals)] if withdrawals else []
            return self._seal("table", tournament, str(number), str(table), *again)

        return game_id

    def invite(self, tournament: str) -> str:
        return self._seal("entry", tournament)

    def names(self, tournament: str, entrants: Iterable[Json]) -> dict[str, str | None]:
        """By entrant. None for a player who has erased their account."""
        entrants, kept = list(entrants), self._store.data.read(names_of(tournament))
        players = self._players.names(each["player"] for each in entrants)
        return {
            each["id"]: players.get(each["player"]) or kept.get(each["name_id"])
            for each in entrants
        }

    def player_meant(self, person: Json) -> str:
        """The id of the player who is given by id or by name."""
        if "player" in person:
            self._require_player(person["player"])
            return str(person["player"])
        if found := self._players.find(person.get("name", "")):
            return found.id
        raise invalid("name", msg("There is no such player."))

    def with_account(self, tournament: str, person: Json) -> Json:
        """Online, a name is that of a player."""
        online = "name" in person and self.load(tournament).play == "online"
        return person | {"player": self.player_meant(person)} if online else person

    def export(self, player: str) -> list[str]:
        return [
            id_of(stream) for _, stream in self._store.views.listed(tournaments_of(player), 10_000)
        ]

    def forget(self, player: str) -> None:
        """Their name was never here, but they must not be paired again, or count as an admin."""

        def leave(t: Tournament) -> Sequence[Event]:
            mine = [each.id for each in t.entrants.values() if each.player == player]
            return entry.drop(t, mine[0]) if mine and t.status in ("open", "active") else []

        for tournament in self.export(player):
            self.execute(tournament, None, "drop", leave)
            with suppress(Refusal):  # the last admin stays until the host has named another
                step_down = partial(founding.remove_admin, player=player)
                self.execute(tournament, None, "remove_admin", step_down)

    def _require_player(self, player: str) -> None:
        if not self._players.profile(player):
            raise invalid("player", msg("There is no such player."))

    def _newcomers(self, caller: Caller, people: Sequence[Json]) -> list[Newcomer]:
        request = caller.receipt.key if caller.receipt else secrets.token_hex(8)
        return [
            self._newcomer(self._seal("entrant", request, str(n), length=10), person)
            for n, person in enumerate(people)
        ]

    def _newcomer(self, entrant: str, person: Json) -> Newcomer:
        player, name_key = person.get("player"), None
        if player:
            self._require_player(player)
        else:
            name = names.tidy(person["name"], longest=LONGEST_NAME)
            name_key = self._seal("name", names.plain(name))
        club = names.tidy(person["club"], "club", LONGEST_NAME) if person.get("club") else None
        return Newcomer(entrant, player, name_key, person.get("seed"), club, person.get("row"))

    def _keep_names(
        self, tournament: str, newcomers: Sequence[Newcomer], people: Sequence[Json]
    ) -> None:
        """Before the append, so that no entrant is ever without a name."""
        given = zip(newcomers, people, strict=True)
        named = {
            new.id: names.tidy(person["name"], longest=LONGEST_NAME)
            for new, person in given
            if not new.player
        }
        if named:
            self._store.data.put(names_of(tournament), named)


def names_of(tournament: str) -> str:
    return f"entrants:{tournament}"
