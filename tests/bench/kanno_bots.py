"""How strong and how quick are Kannō no Jōran's bots? See docs/contributors/balance.md."""

from math import sqrt
from statistics import mean
from time import process_time

from domain.kanno.game import KANNO
from tests.bench.selfplay import run, win_shares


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


if __name__ == "__main__":
    run(__doc__, lambda seeds: (report(level, seeds) for level in ("medium", "hard")), games=210)
