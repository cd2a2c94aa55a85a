"""Everything that can be done at a table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from domain.chance import Chance, DiceAhead, NoChance
from domain.events import Command, Json
from domain.log import Entry
from domain.table import commands as c
from domain.table.clock import RestsOf
from domain.table.events import GameCreated
from domain.table.play import acting_seat, as_if_waiting_for
from domain.table.sitting import Sitting
from domain.table.state import Table
from domain.words import Refusal, invalid, not_found, say
from service.caller import Caller, Receipt
from service.repository import Repository
from service.seal import Seal
from service.stream_names import game_stream

Act = Callable[[Sitting], None]


class Games:
    def __init__(
        self,
        tables: Repository[Table],
        seal: Seal,
        now: Callable[[], int],
        chance: Chance,
        rests_of: RestsOf,
    ) -> None:
        self.tables, self._seal, self._now, self._chance = tables, seal, now, chance
        self._rests_of = rests_of

    def create(self, caller: Caller, terms: GameCreated, bots: Sequence[str]) -> tuple[str, Table]:
        def seat_everybody(sitting: Sitting) -> None:
            if len(bots) >= terms.seats:
                raise invalid("bots", say("Leave a seat for yourself."))
            for _ in range(terms.seats - len(bots) if terms.hot_seat else 1):
                sitting.give(c.Join(caller.player), caller.player)
            for level in bots:
                sitting.give(c.AddBot(level), caller.player)

        game = caller.new_id()
        return game, self.open(game, terms, seat_everybody, caller.receipt)

    def join(self, game: str, caller: Caller, invite: str | None) -> Table:
        return self.sit(
            game, caller, lambda s: s.give(c.Join(caller.player), caller.player), invite
        )

    def leave(self, game: str, caller: Caller) -> Table:
        return self.sit(game, caller, lambda s: s.give(c.Leave(caller.player), caller.player))

    def decline(self, game: str, caller: Caller) -> Table:
        def act(sitting: Sitting) -> None:
            if caller.player not in sitting.table.invited:
                raise Refusal("not_a_player", "No seat is kept for you in this game.")
            sitting.give(c.Leave(caller.player), caller.player)

        return self.sit(game, caller, act)

    def add_bot(self, game: str, caller: Caller, level: str) -> Table:
        return self._as_host(game, caller, c.AddBot(level))

    def cancel(self, game: str, caller: Caller) -> Table:
        return self._as_host(game, caller, c.Cancel())

    def play(self, game: str, caller: Caller, request: Json) -> Table:
        act = partial(_play, player=caller.player, request=request)
        return self.sit(game, caller, act, expected_version=request["expected_version"])

    def preview(self, game: str, player: str, request: Json) -> Sitting:
        table = self.load(game, player)
        if request.get("ahead"):
            table = as_if_waiting_for(table, acting_seat(table, player, request.get("seat")))
        sitting = Sitting(table, self._now(), NoChance(), self._rests_of)
        with suppress(DiceAhead):
            _play(sitting, player, request)
        return sitting

    def withdraw(self, game: str, player: str) -> None:
        """Take a player out of a game, whatever stage it is at."""

        def act(sitting: Sitting) -> None:
            if player in sitting.table.invited:
                sitting.give(c.Leave(player), player)
            for seat in sitting.table.seats_of(player):
                if sitting.table.status == "open":
                    sitting.give(c.Leave(player), player)
                elif sitting.table.status == "active" and not sitting.table.seats[seat].retired:
                    sitting.give(c.Resign(), player, seat)

        self.sit(game, None, act)

    def load(self, game: str, player: str | None, invite: str | None = None) -> Table:
        table = self.tables.load(game_stream(game)).state
        self._admit(game, table, player, invite)
        return table

    def find(self, game: str) -> Table | None:
        """For the server's own use: it doesn't ask who may see the game."""
        found = self.tables.find(game_stream(game))
        return found.state if found else None

    def open(
        self, game: str, terms: GameCreated, act: Act, receipt: Receipt | None = None
    ) -> Table:
        """Store a new table with whatever `act` does at it, unless the game is there already."""
        return self.tables.create(game_stream(game), lambda: self._decide(terms, act), receipt)

    def sit(
        self,
        game: str,
        caller: Caller | None,
        act: Act,
        invite: str | None = None,
        expected_version: int | None = None,
    ) -> Table:
        """Store whatever `act` does at the table. With no caller, the server itself is acting."""

        def decide(table: Table) -> list[Entry]:
            if caller:
                self._admit(game, table, caller.player, invite)
            if table.terms.imported:
                raise Refusal("read_only", "An imported game can be watched or forked, not played.")
            return self._decide(table, act)

        receipt = caller.receipt if caller else None
        return self.tables.execute(game_stream(game), decide, receipt, expected_version)

    def _decide(self, table: Table | GameCreated, act: Act) -> list[Entry]:
        sitting = Sitting(table, self._now(), self._chance, self._rests_of)
        act(sitting)
        return sitting.entries

    def invite(self, game: str) -> str:
        return self._seal("invite", game)

    def admit(self, game: str, visibility: str, belongs: bool, invite: str | None) -> None:
        if (
            visibility == "private"
            and not belongs
            and not self._seal.matches(invite, "invite", game)
        ):
            raise not_found()

    def _admit(self, game: str, table: Table, player: str | None, invite: str | None) -> None:
        if table.deleted:
            raise not_found()
        belongs = bool(table.seats_of(player)) or player in table.invited
        self.admit(game, table.terms.visibility, belongs, invite)

    def _as_host(self, game: str, caller: Caller, command: Command) -> Table:
        def act(sitting: Sitting) -> None:
            acting_seat(sitting.table, caller.player)
            if caller.player != sitting.table.terms.host:
                raise Refusal("not_an_admin", "Only the game's creator can do that.")
            sitting.give(command, caller.player)

        return self.sit(game, caller, act)


def _play(sitting: Sitting, player: str, request: Json) -> None:
    table = sitting.table
    seat = acting_seat(table, player, request.get("seat"))
    if "command" in request:
        commands = [c.read_command(table.game, request["command"], "command")]
    else:
        listed = enumerate(request["commands"])
        commands = [c.read_command(table.game, each, f"commands.{n}") for n, each in listed]
    if request["expected_version"] != table.version:
        stale = Refusal("stale_version", "The game has moved on. Look at the board again.")
        raise stale.with_facts(version=table.version)
    if table.seats[seat].absent and table.status == "active" and c.is_move(commands[0]):
        sitting.give(c.Reclaim(), player, seat)  # whoever moves is back
    sitting.give_all(commands, player, seat)
