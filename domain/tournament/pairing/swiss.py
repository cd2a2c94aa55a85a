"""Draw one Swiss round. Every wish is a cost on a pair, and each outweighs those below it."""

from array import array
from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import mean

from domain.tournament.pairing.exact import Backtracking
from domain.tournament.pairing.field import Contender, Draw, Tables
from domain.tournament.pairing.seats import seated, sides_due, wear
from domain.tournament.pairing.sizes import sitting_out, snake, table_sizes
from domain.tournament.pairing.swaps import Room, kept_apart, neighbours

APART, SIDE, REMATCH, CLUB = 10**17, 10**15, 10**12, 10**9
SCORE_STEPS = 1000  # The range of scores is cut into this many steps. A gap costs its square.
SAME_TIER = 100  # While all scores are equal, two seeds of one tier cost this in place of a gap.
SAME_SEAT = 60  # This cost is divided by the number of seats that both people need.
NEAR = 30  # A swap is looked for within this many places either way.
SMALL = 64  # With up to this many people, backtracking follows the swaps.
SWAP_WORK, SHAKE_WORK, EXACT_WORK = 1_200_000, 150_000, 1_000_000

Costs = Sequence[Sequence[int]]


def swiss(
    field: Sequence[Contender],
    size: int,
    allowed: Sequence[int],
    random: Random,
    sides: bool = False,
) -> Draw:
    """Draw a round for `field`, given best seed first. With `sides`, avoid repeating a seat."""
    sizes = table_sizes(len(field), size, allowed)
    byes = byes_due(field, size, allowed)
    playing = sorted((each for each in field if each.id not in byes), key=lambda each: -each.score)
    tables = _tables(playing, sizes, random, sides) if sizes else []
    tables.sort(key=lambda t: (-mean(playing[n].score for n in t), min(t)))
    return Draw([seated([playing[n] for n in table], random) for table in tables], byes)


def byes_due(field: Sequence[Contender], size: int, allowed: Sequence[int]) -> list[str]:
    """Return who sits out: of those with the fewest byes, the lowest in the standings."""
    placed = sorted(field, key=lambda each: (-each.score, each.rank))
    spare = len(field) - sum(table_sizes(len(field), size, allowed))
    return [placed[n].id for n in sitting_out([each.byes for each in placed], spare)]


def _tables(playing: Sequence[Contender], sizes: list[int], random: Random, sides: bool) -> Tables:
    places = iter(range(len(playing)))
    level = playing[0].score == playing[-1].score
    start = snake(sizes) if level else [list(islice(places, size)) for size in sizes]
    costs = _costs(playing, sizes, sides and any(each.seats for each in playing))
    room = _shaken(_settled(Room(start, costs), random), random)
    if len(playing) <= SMALL:
        for bar in (CLUB, REMATCH, SIDE, APART):  # Give up as few wishes as possible.
            if room.total() < bar:
                break
            links = [[int(cost >= bar) for cost in row] for row in costs]
            for tables, _ in Backtracking(links, EXACT_WORK).rounds(room.people, sizes, 1):
                return _shaken(_settled(Room(tables, costs), random), random).tables
    return room.tables


def _costs(playing: Sequence[Contender], sizes: list[int], sides: bool) -> Costs:
    low, span = playing[-1].score, playing[0].score - playing[-1].score
    size = sizes[len(sizes) // 2]
    due = [1 << side for side in sides_due(playing, size)] if sides else []
    kinds = [
        (
            round((each.score - low) / span * SCORE_STEPS) if span else n // len(sizes),
            due[n] if sides else _seats_due(each, size),
        )
        for n, each in enumerate(playing)
    ]
    position = {each.id: n for n, each in enumerate(playing)}
    plain: dict[tuple[int, int], array[int]] = {}
    costs = []
    for n, apart, club in kept_apart(playing):
        step, needs = kind = kinds[n]
        if kind not in plain:
            clash = SAME_SEAT // needs.bit_count() if needs.bit_count() < size else 0
            clash = SIDE if sides else clash
            plain[kind] = array(
                "q",
                [
                    ((step - other) ** 2 if span else SAME_TIER * (step == other))
                    + (clash if needs == theirs else 0)
                    for other, theirs in kinds
                ],
            )
        row = plain[kind][:]
        for other in club:
            row[other] += CLUB
        for other in apart:
            row[other] += APART
        for name, times in playing[n].met.items():
            if name in position:
                row[position[name]] += REMATCH * times
        row[n] = 0
        costs.append(row)
    return costs


def _seats_due(contender: Contender, size: int) -> int:
    """Return a bit for each seat that the contender has had least often."""
    worn = wear(contender, size)
    return sum(1 << seat for seat, times in enumerate(worn) if times == min(worn))


def _settled(room: Room, random: Random) -> Room:
    """Swap until nothing helps. Those in a clash look further afield, and go first."""
    people, improved = room.people, True
    while improved and room.work < SWAP_WORK:
        improved = False
        for person in sorted(people, key=room.cost, reverse=True):
            if room.work >= SWAP_WORK or not (cost := room.cost(person)):
                continue
            others = neighbours(person, NEAR, len(people))
            if len(people) > NEAR:
                others += room.some(8 * NEAR if cost >= CLUB else NEAR, random)
            improved |= room.improve(person, others)
    return room


def _shaken(room: Room, random: Random) -> Room:
    """Leave a dead end by a few random swaps, and keep what comes of it if it is better."""
    count = len(room.people)
    work, total = min(SHAKE_WORK, 5 * count**3), room.total()
    while work > 0 and total and len(room.tables) > 1 and count <= 4 * SMALL:
        trial = Room([table.copy() for table in room.tables], room.costs)
        for _ in range(3):
            trial.swap(*map(random.choice, random.sample(trial.tables, 2)))
        work -= _settled(trial, random).work + count
        if (after := trial.total()) < total:
            room, total = trial, after
    return room
