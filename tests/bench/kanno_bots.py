"""How strong and how quick are Kannō no Jōran's bots? docs/balance.md has the figures."""

import argparse
from math import sqrt
from statistics import mean
from time import process_time

from domain.kanno.game import KANNO
from tests.bench.selfplay import win_shares


def report(level, seeds):
    times = []

    def timed(war, random):
        began = process_time()
        command = KANNO.bots[level](war, random)
        times.append(process_time() - began)
        return command

    share, *_ = win_shares(KANNO, [timed, "easy", "easy"], seeds)
    margin = 1.96 * sqrt(share * (1 - share) / len(seeds))
    return (
        f"{level} wins {share:.1%} (±{margin:.1%}) of {len(seeds)} games against two easy; "
        f"processor time per move: mean {mean(times) * 1000:.1f} ms, "
        f"worst {max(times) * 1000:.0f} ms; per game: {sum(times) / len(seeds):.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=210, help="for each level")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
    for level in ("medium", "hard"):
        print(report(level, seeds), flush=True)


if __name__ == "__main__":
    main()
