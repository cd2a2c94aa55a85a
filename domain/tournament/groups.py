"""A league's groups are dealt by seed. Each has its own schedule, and they play side by side."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from domain.messages import Refusal
from domain.tournament.events import Ids
from domain.tournament.pairing.field import Contender, Draw
from domain.tournament.pairing.heats import dealt_by_seed
from domain.tournament.state import Tournament


def first_groups(t: Tournament, count: int, field: Sequence[Contender]) -> tuple[Ids, ...]:
    if len(field) < (least := count * min(t.table_sizes)):
        raise Refusal(
            "too_few_entrants",
            "{count} groups need {least} entrants at least.",
            count=count,
            least=least,
        )
    each, spare = divmod(len(field), count)
    groups = dealt_by_seed(field, [each] * (count - spare) + [each + 1] * spare)
    return tuple(tuple(field[n].id for n in sorted(group)) for group in groups)


def with_latecomers(groups: Sequence[Ids], present: Sequence[str]) -> tuple[Ids, ...]:
    """Put each newcomer in the group that has the fewest people present."""
    grown, here = [list(group) for group in groups], set(present)
    placed = {each for group in groups for each in group}
    for entrant in (each for each in present if groups and each not in placed):
        min(grown, key=lambda group: len(here.intersection(group))).append(entrant)
    return tuple(map(tuple, grown))


def fields_of(groups: Sequence[Ids], field: Sequence[Contender]) -> list[Sequence[Contender]]:
    """Part a field into its groups. A league without groups is one."""
    return [[each for each in field if each.id in group] for group in map(set, groups)] or [field]


def schedules(
    fields: Iterable[Sequence[Contender]], draw: Callable[[Sequence[Contender]], list[Draw]]
) -> Iterator[list[Draw]]:
    """Yield each group's schedule. A search takes long, so groups of one size share its result."""
    found: dict[int, tuple[Sequence[Contender], list[Draw]]] = {}
    for field in fields:
        if len(field) not in found:
            found[len(field)] = field, draw(field)
        model, rounds = found[len(field)]
        stand_in = {one.id: other.id for one, other in zip(model, field, strict=True)}.__getitem__
        yield [
            Draw([[*map(stand_in, table)] for table in tables], [*map(stand_in, byes)])
            for tables, byes in rounds
        ]


def side_by_side(of_each_group: Iterable[Iterable[Draw]]) -> Iterator[Draw]:
    for draws in zip(*of_each_group, strict=True):
        tables = [table for each in draws for table in each.tables]
        yield Draw(tables, [bye for each in draws for bye in each.byes])
