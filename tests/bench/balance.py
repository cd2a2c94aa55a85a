"""Is Kannō no Jōran fair, open, and won by good play? See docs/contributors/balance.md."""

from collections import Counter
from time import process_time

from domain.kanno.commands import Pass
from domain.kanno.game import KANNO
from domain.kanno.sides import SIDES
from tests.bench.selfplay import at_random, play, run, win_shares

RIVALS = {
    "always pass": lambda war, random: Pass(),
    "march at random": at_random(KANNO, lambda command: command["type"] == "march"),
}


def leaders(states):
    """The side with strictly the most points, at the end of each turn that has one."""
    for war in {war.turn: war for war in states}.values():
        first, second, _ = sorted(SIDES, key=war.points, reverse=True)
        if war.points(first) > war.points(second):
            yield first


def report(seeds):
    wins, changes, began = Counter(), 0, process_time()
    for seed in seeds:
        match = play(KANNO, ["easy"] * len(SIDES), seed)
        wins.update({SIDES[seat]: 1 / len(match.winners) for seat in match.winners})
        changes += len(set(leaders(match.states))) > 1
    yield f"processor time per game: {(process_time() - began) / len(seeds) * 1000:.0f} ms"
    for side in SIDES:
        yield f"{side} wins: {wins[side] / len(seeds):.1%}"
    yield f"the lead changes hands: {changes / len(seeds):.1%}"
    for name, rival in RIVALS.items():
        share, *_ = win_shares(KANNO, ["easy", rival, rival], seeds)
        yield f"easy wins against two that {name}: {share:.1%}"


if __name__ == "__main__":
    run(__doc__, report, games=1000)
