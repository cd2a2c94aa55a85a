"""Everything that can be done at a table."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from domain.chance import Chance, DiceAhead, NoChance
from domain.events import Command, Json
from domain.log import Entry
from domain.messages import Refusal, invalid, msg, not_found
from domain.table import commands as c
from domain.table.clock import PausesOf
from domain.table.events import GameCreated
from domain.table.limits import require_room
from domain.table.play import acting_seat, as_if_waiting_for
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from service.eventstore.idempotency import Caller, IdempotencyKey
from service.eventstore.outbox import Done
from service.eventstore.repository import Repository
from service.eventstore.streams import id_of
from service.features.games.fair_play import LOOK_AGAIN, FairPlay
from service.features.games.invites import require_invite
from service.features.games.store import bot_queue, game_stream
from service.runtime.clock import Now
from service.runtime.signer import Signer

Act = Callable[[UnitOfWork], None]


@dataclass
class GameCommands:
    tables: Repository[Table]
    _signer: Signer
    _now: Now
    _chance: Chance
    _pauses_of: PausesOf
    _blocked: Callable[[str, str], bool]  # whether the first player has blocked the second
    fair_play: FairPlay

    def create(
        self,
        caller: Caller,
        terms: GameCreated,
        bots: Sequence[str],
        challenged: Sequence[str] = (),
    ) -> tuple[str, Table]:
        def seat_everybody(uow: UnitOfWork) -> None:
            if len(bots) >= terms.seats:
                raise invalid("bots", msg("Leave a seat for yourself."))
            if bots:
                self.fair_play.require_own_position(game, uow.table)
            for _ in range(terms.seats - len(bots) if terms.hot_seat else 1):
                uow.execute(c.Join(caller.id), caller.id)
            for level in bots:
                uow.execute(c.AddBot(level), caller.id)
            if len(challenged) > uow.table.open_seats:
                raise invalid("challenge", msg("There are not seats enough for all of them."))
            for player in challenged:
                uow.execute(c.Hold(player), caller.id)

        game = caller.new_id()
        return game, self.open(game, terms, seat_everybody, caller.idempotency)

    def join(self, game: str, caller: Caller, invite: str | None) -> Table:
        def act(uow: UnitOfWork) -> None:
            host = uow.table.terms.host
            if host and not uow.table.seats_of(caller.id) and self._blocked(host, caller.id):
                raise Refusal("blocked", "This game’s creator has blocked you.")
            require_room(uow.table, None, c.Join(caller.id))
            uow.execute(c.Join(caller.id), caller.id)

        return self.execute(game, caller, act, invite)

    def leave(self, game: str, caller: Caller) -> Table:
        return self.execute(game, caller, lambda uow: uow.execute(c.Leave(caller.id), caller.id))

    def decline(self, game: str, caller: Caller) -> Table:
        return self.execute(game, caller, lambda uow: uow.execute(c.Decline(caller.id), caller.id))

    def give_seat(
        self, game: str, caller: Caller, to: c.AddBot | c.Hold, instead_of: str | None
    ) -> Table:
        """The seat held for `instead_of`; or else an open one; or else one that was declined."""

        def commands(table: Table) -> list[Command]:
            if isinstance(to, c.AddBot):
                self.fair_play.require_own_position(game, table)
            asked_again = isinstance(to, c.Hold) and to.player in table.held
            if instead_of:
                if instead_of not in table.held and not asked_again:
                    raise invalid("instead_of", msg("No seat is held for that player."))
                return [c.Release(instead_of), to]
            if asked_again or table.open_seats or not table.kept:
                return [to]
            if not table.declined:
                raise Refusal("game_full", "The seats in this game are reserved.")
            return [c.Release(table.declined[0]), to]

        return self._as_host(game, caller, commands)

    def release(self, game: str, caller: Caller, player: str) -> Table:
        return self._as_host(game, caller, lambda _: [c.Release(player)])

    def cancel(self, game: str, caller: Caller) -> Table:
        return self._as_host(game, caller, lambda _: [c.Cancel()])

    def part(self, game: str, blocker: str, blocked: str) -> None:
        """Take whichever of two players is the other's guest out of a game that has not begun."""

        def act(uow: UnitOfWork) -> None:
            host = uow.table.terms.host
            if uow.table.status != "open" or host not in (blocker, blocked):
                return
            guest = blocked if host == blocker else blocker
            if uow.table.seats_of(guest):
                uow.execute(c.Leave(guest), blocker)
            if guest == blocker and guest in uow.table.invited:
                uow.execute(c.Decline(guest), blocker)
            if guest == blocked and guest in uow.table.kept:
                uow.execute(c.Release(guest), blocker)
                others = {seat.player for seat in uow.table.seats} - {None, host}
                # A game that was meant for them alone is not thrown open to anybody.
                if uow.table.open_seats == 1 and not (others or uow.table.kept):
                    uow.execute(c.Cancel(), blocker)

        self.execute(game, None, act)

    def play(self, game: str, caller: Caller, request: Json) -> Table:
        act = partial(_play, player=caller.id, request=request)
        return self.execute(game, caller, act, expected_version=request["expected_version"])

    def preview(self, game: str, player: str, request: Json) -> UnitOfWork:
        table = self.load(game, player)
        if request.get("ahead"):
            table = as_if_waiting_for(table, acting_seat(table, player, request.get("seat")))
        uow = UnitOfWork(table, self._now(), NoChance(), self._pauses_of)
        with suppress(DiceAhead):
            _play(uow, player, request)
        return uow

    def withdraw(self, game: str, player: str) -> None:
        """Take a player out of a game, whatever stage it is at."""

        def act(uow: UnitOfWork) -> None:
            if player in uow.table.invited:
                uow.execute(c.Decline(player), player)
            for seat in uow.table.seats_of(player):
                if uow.table.status == "open":
                    uow.execute(c.Leave(player), player)
                elif uow.table.status == "active" and not uow.table.seats[seat].retired:
                    uow.execute(c.Resign(), player, seat)

        self.execute(game, None, act)

    def hide(self, game: str, *, hidden: bool) -> None:
        """For a moderator, who is named in their own log and not in the game's."""

        def decide(table: Table | None) -> list[Entry]:
            if not table or table.deleted:
                raise not_found()
            return self._decide(table, lambda uow: uow.execute(c.Hide(hidden)))

        self.tables.execute(game_stream(game), decide)

    def load(self, game: str, player: str | None, invite: str | None = None) -> Table:
        """The game's state, if the player may see it."""
        table = self.tables.load(game_stream(game)).state
        self._admit(game, table, player, invite)
        table.rules.require_installed()
        return table

    def find(self, game: str) -> Table | None:
        """For the server's own use: it doesn't ask who may see the game."""
        found = self.tables.find(game_stream(game))
        return found.state if found else None

    def find_all(self, games: Sequence[str]) -> dict[str, Table]:
        found = self.tables.states([*map(game_stream, games)])
        return {id_of(stream): table for stream, table in found.items()}

    def open(
        self, game: str, terms: GameCreated, act: Act, idempotency: IdempotencyKey | None = None
    ) -> Table:
        """Store a new table with whatever `act` does at it, unless the game is there already."""
        return self.tables.execute(
            game_stream(game), lambda table: [] if table else self._decide(terms, act), idempotency
        )

    def execute(
        self,
        game: str,
        caller: Caller | None,
        act: Act,
        invite: str | None = None,
        expected_version: int | None = None,
    ) -> Table:
        """Store whatever `act` does at the table. With no caller, the server itself is acting."""

        def decide(table: Table | None) -> list[Entry]:
            if not table:
                raise not_found()
            if caller:
                self._admit(game, table, caller.id, invite)
            table.rules.require_installed()
            if table.terms.imported:
                raise Refusal("read_only", "An imported game can be watched or forked, not played.")
            return self._decide(table, act)

        idempotency = caller.idempotency if caller else None
        return self.tables.execute(game_stream(game), decide, idempotency, expected_version)

    def move_for_bot(self, game: str, queue: str) -> Done:
        """Make one move, if the game waits for a bot of this queue."""
        table = self.tables.load(game_stream(game)).state
        seat = next(iter(table.waiting_for), None)
        if seat is None or not (level := table.bot_at(seat)) or bot_queue(level) != queue:
            return Done(table.version)
        if self.fair_play.guards(game, table):
            return Done(table.version, self._now() + LOOK_AGAIN)
        command = table.rules.bots[level](table.play, Random()) or c.Resign()

        def act(uow: UnitOfWork) -> None:
            if uow.table.version == table.version:  # else the game moved while the bot thought
                uow.execute(command, seat=seat)

        self.execute(game, None, act)
        return Done(table.version)

    def time_out(self, game: str, time_left: Callable[[Table], Mapping[int, int]]) -> Table:
        def act(uow: UnitOfWork) -> None:
            if late := [seat for seat, left in time_left(uow.table).items() if not left]:
                uow.execute(c.TimeOut(), seat=late[0])

        return self.execute(game, None, act)

    def _decide(self, table: Table | GameCreated, act: Act) -> list[Entry]:
        uow = UnitOfWork(table, self._now(), self._chance, self._pauses_of)
        act(uow)
        return uow.entries

    def _admit(self, game: str, table: Table, player: str | None, invite: str | None) -> None:
        if table.deleted:
            raise not_found()
        importer = table.terms.imported and player == table.creator
        belongs = table.seats_of(player) or player in table.kept or importer
        if table.hidden and not belongs:
            raise not_found()
        if table.terms.visibility == "private" and not belongs:
            require_invite(game, invite, self._signer)

    def _as_host(
        self, game: str, caller: Caller, commands: Callable[[Table], list[Command]]
    ) -> Table:
        def act(uow: UnitOfWork) -> None:
            acting_seat(uow.table, caller.id)
            if caller.id != uow.table.terms.host:
                raise Refusal("not_an_admin", "Only the game's creator can do that.")
            for command in commands(uow.table):
                uow.execute(command, caller.id)

        return self.execute(game, caller, act)


def _play(uow: UnitOfWork, player: str, request: Json) -> None:
    table = uow.table
    seat = acting_seat(table, player, request.get("seat"))
    if "command" in request:
        commands = [c.read_command(table.rules, request["command"], "command")]
    else:
        listed = enumerate(request["commands"])
        commands = [c.read_command(table.rules, each, f"commands.{n}") for n, each in listed]
    if request["expected_version"] != table.version:
        stale = Refusal("stale_version", "The game has moved on. Look at the board again.")
        raise stale.with_facts(version=table.version)
    for command in commands:
        require_room(table, seat, command)
    if table.seats[seat].absent and table.status == "active" and c.is_move(commands[0]):
        uow.execute(c.Reclaim(), player, seat)  # whoever moves is back
    uow.execute_all(commands, player, seat)
