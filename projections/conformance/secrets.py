"""Make games that differ only in one move or one draw, and compare what others see of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

from domain.chance import RandomChance
from domain.events import Json, plain
from domain.log import Entry
from domain.play.bots import choose
from domain.play.sight import SPECTATOR, Sight
from domain.table.commands import Join
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from projections import history
from projections.conformance.playing import legal_moves, send, spread
from projections.log import event_views
from projections.overview import overview_of
from projections.pictures import draw_board

T = TypeVar("T")
TRIES = 4  # So many moves are tried at each moment, and so many outcomes of each draw.


class Twin(NamedTuple):
    """A twin is one of the ways in which a game could have gone on by one command."""

    before: Table
    entries: list[Entry]
    table: Table
    beginning: str  # Twins with the same one differ only in a draw.

    def secrets(self, kind: type) -> list[object]:
        return [entry.event for entry in self.entries if type(entry.event) is kind]

    def events(self, sight: Sight) -> str:
        return repr([each | {"version": 0} for each in plain(event_views(self.entries, sight))])

    def look(self, sight: Sight) -> object:
        """Return all else that is made for a sight, down to what its bot would do."""
        table, overview = self.table, overview_of(self.table, sight)
        names, seat = [*map(str, range(len(table.seats)))], sight.seat
        lines = history.lines_of(self.before, self.entries, sight)
        moves = seat is not None and seat in table.waiting_for
        move = moves and choose(table.play, seat or 0, "easy", Random(0))
        return overview, lines, draw_board(overview, names, "en"), table.mid_turn, move


def twins_at(table: Table) -> list[Twin]:
    """Go on from a running table with several moves, or start one that lacks its last player."""
    moves: Sequence[Json | None] = (
        spread(legal_moves(table), TRIES) if table.waiting_for else [None]
    )
    return [twin for move in moves for twin in _with_each_draw_changed(table, move)]


def require_alike(twins: Sequence[Twin]) -> None:
    """Whoever is shown the same events of two running twins must be shown the same in all."""
    running = [twin for twin in twins if twin.table.keeps_secrets]
    for sight in running[0].table.play.known if running else ():
        first = dict[str, Twin]()
        for twin in running:
            other = first.setdefault(twin.events(sight), twin)
            reader = "a spectator" if sight.seat is None else f"seat {sight.seat}"
            assert other is twin or twin.look(sight) == other.look(sight), (
                f"{reader} can tell two secrets apart, though no event that they see differs. "
                "Whose turn it is must not depend on a secret, and evolve must not change its state"
            )


def require_kept(kind: type, twins: Sequence[Twin], *, when_drawn: bool = False) -> None:
    """Where a kind of secret differs, at least once all that spectators see must be the same."""
    comparable = defaultdict[str, list[tuple[list[object], str]]](list)
    for twin in (each for each in twins if each.secrets(kind)):
        comparable[twin.beginning * when_drawn].append((twin.secrets(kind), twin.events(SPECTATOR)))
    pairs = (pair for each in comparable.values() for pair in combinations(each, 2))
    kept = [one[1] == other[1] for one, other in pairs if one[0] != other[0]]
    assert not kept or any(kept), f"the public events always give {kind.__name__} away"


def _with_each_draw_changed(table: Table, move: Json | None) -> Iterator[Twin]:
    yield _went_on(table, move, usual := _ChanceWithOneChange(None, 0))
    for number in spread(range(usual.draws), TRIES) if usual.draws else ():
        for seed in range(1, TRIES):
            yield _went_on(table, move, _ChanceWithOneChange(number, seed))


def _went_on(table: Table, move: Json | None, chance: "_ChanceWithOneChange") -> Twin:
    uow = UnitOfWork(table, 0, chance)
    if move:
        send(uow, move)
    else:
        uow.execute(Join("the-last"))
    return Twin(table, uow.entries, uow.table, repr((table.play.state, move)))


class _ChanceWithOneChange:
    """Each draw has a seed of its own, so that one can be changed and the others stay."""

    def __init__(self, changed: int | None, seed: int) -> None:
        self._changed, self._seed, self.draws = changed, seed, 0

    def roll(self, dice: int) -> tuple[int, ...]:
        return self._next().roll(dice)

    def draw(self, bag: Sequence[T], count: int) -> tuple[T, ...]:
        return self._next().draw(bag, count)

    def _next(self) -> RandomChance:
        seed, self.draws = (
            f"{self.draws} {self._seed * (self.draws == self._changed)}",
            self.draws + 1,
        )
        return RandomChance(Random(seed))
