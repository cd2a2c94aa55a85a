"""These draw the matches of a bracket at tables of two. A match of one person is a bye."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest

Match = tuple[str, ...]
NEAR = 4  # This many neighbouring matches are drawn again together, in every possible way.


def byes_among(count: int) -> int:
    """Return the byes that make the next round's field a power of two."""
    return (1 << (count - 1).bit_length()) - count if count else 0


def lines(byes: Sequence[str], tables: Sequence[Sequence[str]]) -> dict[str, float]:
    """Place a first round down the bracket, from 0 to 1, so that the best seeds meet last.

    The byes, and then the tables, come in the order of their best seeds.
    """
    matches, order = [*([each] for each in byes), *tables], [0]
    while len(order) < len(matches):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return {each: n / len(order) for n, seed in enumerate(order) for each in matches[seed]}


def next_matches(
    field: Sequence[str], line: Mapping[str, float], seeds: Sequence[str]
) -> list[Match]:
    """Pair neighbours in the bracket. Whoever's opponent has left gets a bye."""
    if len(field) < 2:
        return []
    byes, here = byes_among(len(field)), set(field)
    section = {each: int(line[each] * (len(field) + byes) / 2) for each in field}
    company = Counter(section.values())
    by_claim = sorted((each for each in seeds if each in here), key=lambda e: company[section[e]])
    return _paired(sorted(field, key=line.__getitem__), by_claim[:byes])


def down_to(count: int, field: Sequence[str], seeds: Sequence[str]) -> list[Match]:
    """Pair neighbours, in no more matches than leave `count`. The best seeds get the byes."""
    matches, here = max(0, min(len(field) // 2, len(field) - count)), set(field)
    return _paired(field, [each for each in seeds if each in here][: len(field) - 2 * matches])


def crossed(survivors: Sequence[str], fallen: Sequence[str]) -> list[Match]:
    """Match each survivor with somebody who has fallen from the far end of the bracket."""
    return [tuple(filter(None, pair)) for pair in zip_longest(survivors, fallen[::-1])]


def untangled(matches: Sequence[Match], cost: Callable[[str, str], float]) -> list[Match]:
    """Draw each costly match again with its neighbours. If that gains nothing, it stays."""

    def total(some: Sequence[Match]) -> float:
        return sum(cost(*match) for match in some if len(match) == 2)

    drawn = list(matches)
    for n in range(len(drawn)):
        if total(drawn[n : n + 1]):
            start = max(0, min(n - 1, len(drawn) - NEAR))
            near = drawn[start : start + NEAR]
            people = [each for match in near for each in match]
            drawn[start : start + NEAR] = min(near, *_every_draw(people, len(near)), key=total)
    return drawn


def _every_draw(people: Sequence[str], count: int) -> Iterator[list[Match]]:
    """Yield each way to put these people in so many matches, byes included."""
    if not people and not count:
        yield []
    elif count <= len(people) <= 2 * count:
        first, *others = people
        for match in [*((first, each) for each in others), (first,)]:
            rest = [each for each in others if each not in match]
            yield from ([match, *more] for more in _every_draw(rest, count - 1))


def _paired(field: Sequence[str], byes: Sequence[str]) -> list[Match]:
    resting = set(byes)
    playing = [each for each in field if each not in resting]
    return [*zip(playing[::2], playing[1::2], strict=True), *((each,) for each in byes)]
