"""How well and how fast do the Spokes bots ride? See docs/contributors/bots-spokes.md."""

from collections import defaultdict
from statistics import mean

from domain.games.spokes.game import SPOKES
from domain.games.spokes.setup import unplaced
from tests.bench.selfplay import play, run, timed, win_shares

PAIRS = [("hard", "easy"), ("medium", "easy"), ("hard", "medium")]


def report(seeds):
    times = defaultdict(list)
    for pair in PAIRS:
        bots = [timed(SPOKES.bots[level], times[f"{level}, racing"]) for level in pair]
        yield f"{pair[0]} beats {pair[1]}: {win_shares(SPOKES, bots, seeds)[0]:.1%}"
    for level in SPOKES.bots:
        bot = timed(SPOKES.bots[level], times[f"{level}, solo"])
        matches = [play(SPOKES, [bot], seed, {"mode": "solo"}) for seed in seeds]
        yield f"{level} wins solo: {mean(bool(match.winners) for match in matches):.1%}"
        if level == "hard":
            yield from against_the_solver(matches, timed(SPOKES.coach.solve, times["solve"]))
    for name, each in times.items():
        yield f"processor time, {name}: mean {mean(each):.3f} s, worst {max(each):.3f} s"


def against_the_solver(matches, solve):
    solved = [match for match in matches if solve(next(filter(unplaced, match.states)))]
    yield f"solve finds a win: {len(solved) / len(matches):.1%}"
    yield f"of those, hard then loses: {sum(not match.winners for match in solved)}"


if __name__ == "__main__":
    run(__doc__, report, games=200)
