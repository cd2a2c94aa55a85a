"""Decide how many tables of each size there are, and who sits out."""

from collections.abc import Sequence


def table_sizes(count: int, size: int, allowed: Sequence[int]) -> list[int]:
    """Return sizes, largest first, that seat as many as allowed. A pair never takes a third."""
    for seated in range(count, 0, -1):
        if seated <= size and seated in allowed:
            return [seated]
        full, over = divmod(seated, size)
        short = size - over
        if size not in allowed:
            continue
        if not over:
            return [size] * full
        if size - 1 in allowed and short <= full + 1:
            return [size] * (full + 1 - short) + [size - 1] * short
        if size > 2 and size + 1 in allowed and over <= full:
            return [size + 1] * over + [size] * (full - over)
    return []


def sitting_out(byes_had: Sequence[int], count: int) -> list[int]:
    """Return the lowest placed of those with the fewest byes. `byes_had` is in order of place."""
    return sorted(sorted(range(len(byes_had)), key=lambda n: (byes_had[n], -n))[:count])


def snake(sizes: Sequence[int]) -> list[list[int]]:
    """Deal the seeds, counted from 0, to the tables back and forth."""
    tables: list[list[int]] = [[] for _ in sizes]
    turns = (
        table
        for row in range(max(sizes, default=0))
        for table in range(len(sizes))[:: -1 if row % 2 else 1]
        if row < sizes[table]
    )
    for seed, table in enumerate(turns):
        tables[table].append(seed)
    return tables
