"""Everything that can be done at a table."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from domain.chance import Chance, DiceAhead, NoChance
from domain.events import Command, Json
from domain.log import Entry
from domain.table import commands as c
from domain.table.events import GameCreated
from domain.table.play import acting_seat, require_in_play
from domain.table.sitting import Sitting
from domain.table.state import Table
from domain.words import Refusal, invalid, say
from service.caller import Caller
from service.repository import Repository, not_found
from service.seal import Seal


def stream_of(game: str) -> str:
    return f"game:{game}"


def id_of(stream: str) -> str:
    return stream.partition(":")[2]


class Games:
    def __init__(
        self, tables: Repository[Table], seal: Seal, now: Callable[[], int], chance: Chance
    ) -> None:
        self.tables, self._seal, self._now, self._chance = tables, seal, now, chance

    def create(self, caller: Caller, terms: GameCreated, bots: Sequence[str]) -> tuple[str, Table]:
        def decide() -> list[Entry]:
            if len(bots) >= terms.seats:
                raise invalid("bots", say("Leave a seat for yourself."))
            sitting = Sitting(terms, self._now(), self._chance)
            for _ in range(terms.seats - len(bots) if terms.hot_seat else 1):
                sitting.give(c.Join(caller.player), caller.player)
            for level in bots:
                sitting.give(c.AddBot(level), caller.player)
            return sitting.entries

        game = caller.new_id()
        return game, self.tables.create(stream_of(game), decide, caller.receipt)

    def join(self, game: str, caller: Caller, invite: str | None) -> Table:
        return self.sit(
            game, caller, lambda s: s.give(c.Join(caller.player), caller.player), invite
        )

    def add_bot(self, game: str, caller: Caller, level: str) -> Table:
        return self._as_host(game, caller, c.AddBot(level))

    def play(self, game: str, caller: Caller, request: Json) -> Table:
        return self.sit(game, caller, lambda sitting: _play(sitting, caller.player, request))

    def preview(self, game: str, player: str, request: Json) -> Sitting:
        sitting = Sitting(self.load(game, player), self._now(), NoChance())
        with suppress(DiceAhead):
            _play(sitting, player, request)
        return sitting

    def load(self, game: str, player: str | None, invite: str | None = None) -> Table:
        table = self.tables.load(stream_of(game)).state
        self._admit(game, table, player, invite)
        return table

    def sit(
        self,
        game: str,
        caller: Caller | None,
        act: Callable[[Sitting], None],
        invite: str | None = None,
    ) -> Table:
        """Store whatever `act` does at the table. With no caller, the server itself is acting."""

        def decide(table: Table) -> list[Entry]:
            if caller:
                self._admit(game, table, caller.player, invite)
            sitting = Sitting(table, self._now(), self._chance)
            act(sitting)
            return sitting.entries

        return self.tables.execute(stream_of(game), decide, caller.receipt if caller else None)

    def invite(self, game: str) -> str:
        return self._seal("invite", game)

    def admit(self, game: str, visibility: str, seated: bool, invite: str | None) -> None:
        if (
            visibility == "private"
            and not seated
            and not self._seal.matches(invite, "invite", game)
        ):
            raise not_found()

    def _admit(self, game: str, table: Table, player: str | None, invite: str | None) -> None:
        self.admit(game, table.terms.visibility, bool(table.seats_of(player)), invite)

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
    for command in commands:
        require_in_play(sitting.table, seat)
        sitting.give(command, player, seat)
