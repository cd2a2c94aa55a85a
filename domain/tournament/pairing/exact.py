"""Search by backtracking for tables at which no link between two people is used twice."""

from collections.abc import Iterator, Sequence

from domain.tournament.pairing.field import Tables


class Backtracking:
    """This search stops when `work` is spent. `links[a][b]` is a bit, which pairs may share."""

    def __init__(self, links: Sequence[Sequence[int]], work: int) -> None:
        self.links, self.work = links, work

    def rounds(
        self, people: list[int], sizes: list[int], used: int
    ) -> Iterator[tuple[Tables, int]]:
        """Yield each way to seat everybody without the `used` links, and the links then used."""
        if not people:
            yield [], used
            return
        self.work -= len(people) ** 2 // 4
        free = {a: [b for b in people if b != a and not self.links[a][b] & used] for a in people}
        hardest = min(people, key=lambda each: len(free[each]))
        for size in sorted(set(sizes)):
            later = sizes.copy()
            later.remove(size)
            for table, now in self._tables([hardest], free[hardest], size, used):
                rest = [each for each in people if each not in table]
                for tables, finally_used in self.rounds(rest, later, now):
                    yield [table, *tables], finally_used

    def _tables(
        self, table: list[int], free: list[int], size: int, used: int
    ) -> Iterator[tuple[list[int], int]]:
        if len(table) == size:
            yield table, used
            return
        for n, joiner in enumerate(free):
            self.work -= 2
            if self.work < 0:
                return
            row, now = self.links[joiner], used
            for each in table:
                if row[each] & now:
                    break
                now |= row[each]
            else:
                self.work -= 4
                rest = [each for each in free[n + 1 :] if not row[each] & now]
                yield from self._tables([*table, joiner], rest, size, now)
