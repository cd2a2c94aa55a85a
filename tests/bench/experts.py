"""How often does `expert` beat `hard`, and how fast? See docs/contributors/expert.md."""

from statistics import mean

from domain.catalogue import GAMES
from tests.bench.selfplay import bot_of, run, timed, win_shares


def report(seeds):
    for name, rivals in ("spokes", 1), ("kanno", 2):
        times, game = [], GAMES[name]
        bots = [timed(bot_of(game, "expert"), times), *["hard"] * rivals]
        yield f"{name}: expert beats {rivals} hard in {win_shares(game, bots, seeds)[0]:.1%}"
        yield f"processor time for a move: mean {mean(times):.3f} s, worst {max(times):.3f} s"


if __name__ == "__main__":
    run(__doc__, report, games=300)
