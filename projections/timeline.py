"""A timeline lays a game out for replay, with its turns, its scores and tables to resume from."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from domain.log import Entry, by_command
from domain.play.sight import WHOLE, Sight
from domain.table import events as e
from domain.table.state import Table, replay
from projections.overview import GameOverview
from projections.views import View, about

SPACING = 64  # A table is kept once in this many versions.


class ChartPoint(View, frozen=True):
    version: int
    scores: Annotated[Sequence[int | None], about("By seat.")]
    gains: Annotated[Sequence[int], about("What each seat was about to score, if a game says.")]


class _Scored(NamedTuple):
    version: int
    points: dict[Sight, ChartPoint]  # In a game with secrets, each sight has its own.


class Timeline(NamedTuple):
    table: Table
    kept: list[Table]  # These are the tables at versions 1, 1 + SPACING, and so on.
    turns: list[int]  # These are the versions at the start of play and at the end of each turn.
    moves: list[int]  # This many moves stand at each of those versions.
    scored: list[_Scored]  # It has the scores at each of them that was not taken back.
    commands: list[int]  # These are the versions at which commands end.

    def chart(self, overview: GameOverview) -> list[ChartPoint]:
        """Return the scores as the overview's sight shows them, up to its version."""
        sight = WHOLE if overview.sight.whole else overview.sight
        return [points[sight] for version, points in self.scored if version <= overview.version]

    def by_move(self, overview: GameOverview) -> list[ChartPoint]:
        """Return the chart with one point a move, since a resignation or a ruling is no move."""
        moves, points = dict(zip(self.turns, self.moves, strict=True)), dict[int, ChartPoint]()
        for point in self.chart(overview):
            points.setdefault(moves[point.version], point)
        return list(points.values())

    def played_by(self, version: int) -> float:
        """Return how many moves stand at a version. One that is under way counts in part."""
        turn = max(0, bisect_right(self.turns, version) - 1)
        began, ends = [*self.turns, version + 1][turn : turn + 2]
        return self.moves[turn] + max(0, version - began) / (ends - began)

    def kept_before(self, version: int) -> Table:
        return self.kept[(version - 1) // SPACING]

    def settled_at(self, version: int) -> int:
        """Return the version at which the last command that is whole by this version ends."""
        return self.commands[bisect_right(self.commands, version) - 1]


def fold(so_far: Timeline | None, entries: Sequence[Entry]) -> Timeline:
    table = so_far.table if so_far else None
    kept, turns = (list(so_far.kept), list(so_far.turns)) if so_far else ([], [])
    chart, commands = (list(so_far.scored), list(so_far.commands)) if so_far else ([], [])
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
            points = {sight: _point(table, sight) for sight in (WHOLE, *table.play.known)}
            chart.append(_Scored(table.version, points))
    assert table
    return Timeline(table, kept, turns, moves, chart, commands)


def _point(table: Table, sight: Sight) -> ChartPoint:
    play, gains = table.play, table.rules.gains
    return ChartPoint(table.version, play.scores(sight), gains(play.seen(sight)) if gains else [])


def _ends_a_turn(command: Sequence[Entry], table: Table) -> bool:
    kinds = {type(entry.event) for entry in command}
    if kinds & {e.GameStarted, e.GameFinished}:
        return True
    return bool(kinds - e.TABLE_EVENTS) and not table.mid_turn
