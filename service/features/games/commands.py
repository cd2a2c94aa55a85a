from dataclasses import dataclass
from random import Random, SystemRandom

from domain.chance import RandomChance
from domain.events import Command
from domain.play.bots import choose
from domain.table import commands as c
from domain.table import compound as x
from domain.table.decider import TableLookups
from domain.table.state import Table
from domain.table.timing import seat_pauses
from domain.table.unit_of_work import UnitOfWork
from service.eventstore.handler import Handler
from service.eventstore.outbox import Done
from service.features.accounts.store import Blocks
from service.features.clocks.queries import ClockQueries
from service.features.games.fair_play import LOOK_AGAIN, FairPlay
from service.features.games.store import SOONEST_AGAIN, Tables, bot_queue
from service.runtime.clock import for_seconds

_DICE = RandomChance(SystemRandom())
THINKING_SECONDS = 2


def live_move(table: Table, seat: int, level: str) -> Command:
    """Return a bot's move while somebody waits for it. With no legal move, it resigns."""
    return choose(table.play, seat, level, Random(), for_seconds(THINKING_SECONDS)) or c.Resign()


@dataclass
class GameCommands(Handler[Table]):
    _repository: Tables
    _clocks: ClockQueries
    _blocks: Blocks
    _fair_play: FairPlay

    def look_up(
        self, id: str, table: Table | None, command: Command, by: str | None
    ) -> TableLookups:
        if not table:
            if isinstance(command, x.Create) and command.bots:
                opened = UnitOfWork(command.terms, self._now(), _DICE).table
                self._fair_play.require_own_position(id, opened)
            return TableLookups(_DICE, {})
        host = table.terms.host
        if isinstance(command, x.GiveSeat) and isinstance(command.to, c.AddBot) and by == host:
            self._fair_play.require_own_position(id, table)
        blocked = isinstance(command, x.Sit) and host and by and self._blocks.has(host, by)
        return TableLookups(_DICE, seat_pauses(table, self._clocks.pauses_of), bool(blocked))

    def move_for_bot(self, game: str, queue: str) -> Done:
        """Make one move, if the game waits for a bot of this queue among any others."""
        table = self._repository.load(game)
        bots = ((seat, level) for seat in table.waiting_for if (level := table.bot_at(seat)))
        if not (due := [(seat, level) for seat, level in bots if bot_queue(level) == queue]):
            return Done(table.version)
        if self._fair_play.guards(game, table):
            return Done(table.version, self._now() + LOOK_AGAIN)
        seat, level = due[0]
        self.handle(game, x.BotMove(table.version, seat, live_move(table, seat, level)))
        return Done(table.version)

    def watch_clock(self, game: str) -> Done:
        """Time out the seats whose clocks have run down, and say when to look again."""
        table, clocks = self._repository.load(game), self._clocks
        late = [(command, None, seat) for command, seat in clocks.ran_out(table)]
        if late and table.rules.installed:
            table = self.handle(game, x.AtVersion(table.version, late))
        # This is sooner than the deadline, since a holiday that puts that off may be cut short.
        left = clocks.time_left(table).values()
        return Done(table.version, self._now() + max(SOONEST_AGAIN, min(left)) if left else None)
