"""The decider of games checks who may give a command, and has a unit of work judge its parts."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from domain.chance import Chance, DiceAhead, NoChance
from domain.decider import Context, Decider, Decision
from domain.events import Command
from domain.log import Cause
from domain.messages import Refusal, invalid, msg, not_found, stale
from domain.play.judging import legal_moves
from domain.table import commands as c
from domain.table import compound as x
from domain.table import orders
from domain.table.audience import may_see
from domain.table.events import GameDeleted
from domain.table.fork import fork
from domain.table.judging import acting_seat
from domain.table.limits import require_room
from domain.table.state import Table, replay
from domain.table.timing import SeatPauses
from domain.table.unit_of_work import UnitOfWork


class TableLookups(NamedTuple):
    chance: Chance
    pauses: SeatPauses
    blocked: bool = False  # The game's host has blocked whoever asks.


def decide(table: Table | None, command: Command, context: Context[TableLookups]) -> Decision:
    by, now, lookups = context
    if isinstance(command, x.Create | x.Open | x.Fork | x.Import):
        return [] if table else _begin(command, context)
    if not table:
        raise not_found()
    if isinstance(command, x.DeleteImport):
        if not table.terms.imported or by not in (None, table.creator):
            raise not_the_importer()
        return [] if table.deleted else [GameDeleted()]
    invited = isinstance(command, x.Sit) and command.invited
    if table.deleted or (by and not may_see(table, by, invited)):
        raise not_found()
    if not isinstance(command, c.Hide):
        table.rules.require_installed()
        if table.terms.imported:
            raise Refusal("read_only", "An imported game can be watched or forked, not played.")
    uow = UnitOfWork(table, now, lookups.chance, lookups.pauses)
    match command:
        case x.GiveCommands() if by:
            _play(uow, by, command)
        case x.AtVersion(version, commands):
            for each in commands if version == table.version else ():
                # An earlier seat's timeout may have ended the game.
                if uow.table.status == "active" or not isinstance(each[0], c.TimeOut):
                    uow.execute(*each)
        case x.BotMove(version, seat, move):
            if version == table.version or _still_stands(table, command):
                uow.execute(move, seat=seat)
        case x.PlayOrder(version, player, seat, moves):
            if version == table.version:
                orders.give(uow, orders.Order(player, seat, moves))
        case x.Sit() if by:
            if lookups.blocked and not table.seats_of(by):
                raise Refusal("blocked", "This game’s creator has blocked you.")
            require_room(table, None, c.Join(by))
            uow.execute(c.Join(by), by)
        case x.GiveSeat() | c.Release() | c.Cancel() if by:
            acting_seat(table, by)
            if by != table.terms.host:
                raise Refusal("not_an_admin", "Only the game's creator can do that.")
            for part in _giving(table, command) if isinstance(command, x.GiveSeat) else [command]:
                uow.execute(part, by)
        case x.Part(blocker, blocked):
            _part(uow, blocker, blocked)
        case x.Withdraw(player):
            _withdraw(uow, player)
        case _:
            uow.execute(command, by)
    return uow.entries


TABLE = Decider[Table, TableLookups](initial=None, decide=decide, evolve=replay)


def preview(
    table: Table, command: x.GiveCommands, player: str, now: int, pauses: SeatPauses
) -> UnitOfWork:
    """Return what a player's commands would do, up to the first roll of a die."""
    uow = UnitOfWork(table, now, NoChance(), pauses)
    with suppress(DiceAhead):
        _play(uow, player, command)
    return uow


def moved_on(table: Table) -> Refusal:
    return stale(table.version, msg("The game has moved on. Look at the board again."))


def not_the_importer() -> Refusal:
    return Refusal("not_an_admin", "Only an imported game can be deleted, by whoever imported it.")


def _begin(
    command: x.Create | x.Open | x.Fork | x.Import, context: Context[TableLookups]
) -> Decision:
    if isinstance(command, x.Import):
        first, *rest = command.entries
        return [replace(first, cause=Cause({"type": "create"}, context.by)), *rest]
    uow, host = UnitOfWork(command.terms, context.now, context.lookups.chance), command.terms.host
    match command:
        case x.Fork(_, entries, version, occupants):
            fork(uow, entries, version, occupants)
        case x.Open(_, occupants):
            for occupant in occupants:
                uow.execute(occupant, host)
        case x.Create(terms, bots, challenged):
            assert host
            if len(bots) >= terms.seats:
                raise invalid("bots", msg("Leave a seat for yourself."))
            own = terms.seats - len(bots) if terms.hot_seat else 1
            for seated in (*[c.Join(host)] * own, *map(c.AddBot, bots)):
                uow.execute(seated, host)
            if len(challenged) > uow.table.open_seats:
                raise invalid("challenge", msg("There are not seats enough for all of them."))
            for player in challenged:
                uow.execute(c.Hold(player), host)
    return uow.entries


def _play(uow: UnitOfWork, player: str, play: x.GiveCommands) -> None:
    table = uow.table
    seat = acting_seat(table, player, play.seat)
    commands = [c.read_command(table.rules, each, field) for field, each in play.commands.items()]
    if not table.is_fresh(play.expected_version, seat):
        raise moved_on(table)
    for command in commands:
        require_room(table, seat, command)
    if table.seats[seat].absent and table.status == "active" and c.is_move(commands[0]):
        uow.execute(c.Reclaim(), player, seat)  # A move takes the seat back from the stand-in.
    uow.execute_all(commands, player, seat)


def _still_stands(table: Table, late: x.BotMove) -> bool:
    fresh = table.is_fresh(late.version, late.seat) and late.seat in table.waiting_for
    return (
        fresh and bool(table.bot_at(late.seat)) and late.move in legal_moves(table.play, late.seat)
    )


def _giving(table: Table, command: x.GiveSeat) -> list[Command]:
    to, instead_of = command.to, command.instead_of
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


def _part(uow: UnitOfWork, blocker: str, blocked: str) -> None:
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


def _withdraw(uow: UnitOfWork, player: str) -> None:
    if player in uow.table.invited:
        uow.execute(c.Decline(player), player)
    for seat in uow.table.seats_of(player):
        if uow.table.status == "open":
            uow.execute(c.Leave(player), player)
        elif uow.table.status == "active" and not uow.table.seats[seat].retired:
            uow.execute(c.Resign(), player, seat)
