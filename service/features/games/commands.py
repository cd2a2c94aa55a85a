from collections.abc import Sequence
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
from service.eventstore.streams import id_of
from service.features.accounts.store import Blocks
from service.features.clocks.queries import ClockQueries
from service.features.games.fair_play import LOOK_AGAIN, FairPlay
from service.features.games.store import SOONEST_AGAIN, Tables, bot_queue
from service.runtime.clock import for_seconds

_DICE = RandomChance(SystemRandom())
THINKING_SECONDS = 2
SLICE_SECONDS = 0.02  # Bots play on for this long in one job, and then let other games go first.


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

    def move_bots(self, streams: Sequence[str], queue: str) -> dict[str, Done]:
        """Let the bots of this queue move. The games share one slice of time."""
        share = SLICE_SECONDS / len(streams)
        return {stream: self._play_on(id_of(stream), queue, share) for stream in streams}

    def watch_clock(self, game: str) -> Done:
        """Time out the seats whose clocks have run down, and say when to look again."""
        table, clocks = self._repository.load(game), self._clocks
        late = [(command, None, seat) for command, seat in clocks.ran_out(table)]
        if late and table.rules.installed:
            table = self.handle(game, x.AtVersion(table.version, late))
        # This is sooner than the deadline, since a holiday that puts that off may be cut short.
        left = clocks.time_left(table).values()
        return Done(table.version, self._now() + max(SOONEST_AGAIN, min(left)) if left else None)

    def _play_on(self, game: str, queue: str, seconds: float) -> Done:
        """Make one move, and then more while there is time and the move is such a bot's."""
        table, in_time, moved = self._repository.load(game), for_seconds(seconds), False
        while bots := _waiting_bots(table, queue):
            if moved and not in_time():
                return Done(table.version, self._now())
            if self._fair_play.guards(game, table):
                return Done(table.version, self._now() + LOOK_AGAIN)
            seat, level = bots[0]
            move = x.BotMove(table.version, seat, live_move(table, seat, level))
            table, moved = self.handle(game, move, expected_version=table.version), True
        return Done(table.version)


def _waiting_bots(table: Table, queue: str) -> list[tuple[int, str]]:
    """Return the seat and level of each bot of this queue that the game waits for."""
    bots = ((seat, level) for seat in table.waiting_for if (level := table.bot_at(seat)))
    return [(seat, level) for seat, level in bots if bot_queue(level) == queue]
