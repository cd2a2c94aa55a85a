"""How well and how fast are rounds drawn? docs/organisers/pairing.md has the figures."""

import argparse
from collections import Counter
from random import Random
from time import process_time

from domain.tournament.pairing.field import Contender, count_rematches
from domain.tournament.pairing.foresight import Hall, with_foresight
from domain.tournament.pairing.league import league

ANY = (2, 3, 4, 5, 6)
PROMISED = [(9, 3, 4), (15, 3, 7), (16, 4, 5), (25, 5, 6), (36, 6, 3), (20, 2, 19)]
OTHERS = [(12, 3, 4), (18, 3, 7), (20, 4, 5), (21, 3, 9), (27, 3, 9), (28, 4, 7), (32, 4, 8)]
OTHERS += [(60, 4, 8), (60, 6, 5), (23, 4, 5), (24, 4, 6), (30, 5, 5)]
LARGE = [(2000, 6, 50), (200, 6, 50)]
SWISS = [(9, 3, 3), (16, 4, 4), (30, 3, 3), (60, 3, 3), (60, 4, 6), (300, 3, 3)]
SWISS += [(1000, 4, 8), (2000, 6, 8)]


def entrants(count, clubs=0):
    return [
        Contender(f"p{n}", 0.0, [], 0, Counter(), set(), f"c{n % clubs}" if clubs else None)
        for n in range(count)
    ]


def played(field, draw, random):
    """The field after a round with random results."""
    after = {each.id: each for each in field}
    for table in draw.tables:
        for seat, place in enumerate(random.sample(range(len(table)), len(table))):
            each = after[table[seat]]
            after[each.id] = each._replace(
                score=each.score + place / (len(table) - 1),
                seats=[*each.seats, (seat, len(table))],
                met=each.met + Counter(set(table) - {each.id}),
            )
    for name in draw.byes:
        after[name] = after[name]._replace(byes=after[name].byes + 1)
    return list(after.values())


def even_seats(draws, size):
    """The share of people who had no seat two times more than another."""
    had = Counter(seat for draw in draws for table in draw.tables for seat in enumerate(table))
    counts = [[had[seat, name] for seat in range(size)] for name in {name for _, name in had}]
    return sum(max(each) - min(each) <= 1 for each in counts) / len(counts)


def swiss_event(count, size, rounds, random):
    field, draws, worst, ahead = entrants(count), [], 0, []
    for left in range(rounds, 0, -1):
        began, spare = process_time(), [each.tables for each in ahead]
        drawn, *ahead = with_foresight(field, Hall(size, ANY, sides=False), left, spare, random)
        draws.append(drawn)
        worst = max(worst, process_time() - began)
        field = played(field, draws[-1], random)
    return draws, worst


def league_event(count, size, rounds, random):
    began = process_time()
    return league(entrants(count), size, ANY, rounds, random), process_time() - began


def line(event, shape, seeds):
    runs = [event(*shape, Random(seed)) for seed in range(seeds if shape[0] < 200 else 1)]
    rematches = [count_rematches(draw.tables for draw in draws) for draws, _ in runs]
    even = sum(even_seats(draws, shape[1]) for draws, _ in runs) / len(runs)
    return (
        f"{event.__name__} {'/'.join(map(str, shape))}: rematches {rematches}, "
        f"even seats {even:.0%}, slowest draw {max(time for _, time in runs):.2f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    seeds = parser.parse_args().seeds
    for event, shapes in ((league_event, PROMISED + OTHERS + LARGE), (swiss_event, SWISS)):
        for shape in shapes:
            print(line(event, shape, seeds), flush=True)
