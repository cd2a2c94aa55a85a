"""A timeline lays a game out for replay, with its turns, its scores and tables to resume from."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from domain.log import Entry, by_command
from domain.table import events as e
from domain.table.state import Table, replay
from projections.views import View, about

SPACING = 64  # A table is kept once in this many versions.


class ChartPoint(View, frozen=True):
    version: int
    scores: Annotated[Sequence[int | None], about("By seat.")]


class Timeline(NamedTuple):
    table: Table
    kept: list[Table]  # These are the tables at versions 1, 1 + SPACING, and so on.
    turns: list[int]  # These are the versions at the start of play and at the end of each turn.
    moves: list[int]  # This many moves stand at each of those versions.
    chart: list[ChartPoint]  # It has a point for each of them that was not taken back.
    commands: list[int]  # These are the versions at which commands end.

    def by_move(self) -> list[ChartPoint]:
        """Return the chart with one point a move, since a resignation or a ruling is no move."""
        moves, points = dict(zip(self.turns, self.moves, strict=True)), dict[int, ChartPoint]()
        for point in self.chart:
            points.setdefault(moves[point.version], point)
        return list(points.values())

    def kept_before(self, version: int) -> Table:
        return self.kept[(version - 1) // SPACING]

    def settled_at(self, version: int) -> int:
        """Return the version at which the last command that is whole by this version ends."""
        return self.commands[bisect_right(self.commands, version) - 1]


def fold(so_far: Timeline | None, entries: Sequence[Entry]) -> Timeline:
    table = so_far.table if so_far else None
    kept, turns = (list(so_far.kept), list(so_far.turns)) if so_far else ([], [])
    chart, commands = (list(so_far.chart), list(so_far.commands)) if so_far else ([], [])
    moves = list(so_far.moves) if so_far else []
    for _, command in by_command(entries):
        for entry in command:
            table = replay(table, [entry])
            if (entry.version - 1) % SPACING == 0:
                kept.append(table)
            if isinstance(entry.event, e.TakenBack):
                while chart and chart[-1].version > entry.event.to:
                    chart.pop()
                turns.append(entry.version)
                moves.append(table.moves)
        commands.append(command[-1].version)
        if table and _ends_a_turn(command, table):
            turns.append(table.version)
            moves.append(table.moves)
            chart.append(ChartPoint(table.version, table.rules.scores(table.play)))
    assert table
    return Timeline(table, kept, turns, moves, chart, commands)


def _ends_a_turn(command: Sequence[Entry], table: Table) -> bool:
    kinds = {type(entry.event) for entry in command}
    if kinds & {e.GameStarted, e.GameFinished}:
        return True
    return bool(kinds - e.TABLE_EVENTS) and not table.mid_turn
