"""Fit a game's forecaster on games between bots, and check it on others."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from operator import mul
from random import Random
from typing import NamedTuple

from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.forecaster import Rows, shares
from domain.kit.game import LEVELS, AnyGame
from domain.play.playout import side
from domain.play.sight import WHOLE
from domain.table.seating import agree_terms
from projections.simulation import BotGame, Experiment

POSITIONS = 12  # This many are sampled from each game, so that long games count no more.
STEPS, RIDGE = 12, 0.5  # Newton's method takes this many steps, and pulls the weights towards 0.


class Sample(NamedTuple):
    rows: Rows
    scores: Rows  # These rows hold only the score, for the guess that the forecaster must beat.
    won: list[float]  # Each row had this part of the win.
    sides: list[list[int]]  # Each seat plays with these.


class Band(NamedTuple):
    given: int  # These seats were given this percentage, to the nearest ten.
    seats: int
    won: float


class Check(NamedTuple):
    bands: list[Band]
    brier: float
    brier_by_score: float


def samples_of(game: str, seed: int, number: int) -> list[Sample]:
    """Play one game between the quick bots, mixed. Games take turns at the modes and sizes."""
    rules, random = GAMES[game], Random(f"{seed} {number}")
    options, seats = next(islice(cycle(_kinds(rules)), number, None))
    levels = tuple(random.choices(LEVELS[:3], k=seats))
    played = BotGame(Experiment(agree_terms(game, options, seats), levels, seed), number)
    plays = []
    while not played.over:
        plays.append(played.uow.table.play)
        played.step()
    result, forecaster = played.uow.table.result, rules.coach.forecaster
    assert forecaster
    winners, found = result.winners if result else (), []
    for play in random.sample(plays, min(POSITIONS, len(plays))):
        rows = forecaster.measure(play.state)
        won = [(n in winners) / len(winners) if winners else n == seats for n in range(len(rows))]
        scores = [[float(each or 0)] for each in [*play.scores(WHOLE), 0][: len(rows)]]
        if None in play.scores(WHOLE):
            scores = [[0.0]] * len(rows)
        found.append(Sample(rows, scores, won, [side(play, seat) for seat in range(seats)]))
    return found


def fit(samples: Sequence[tuple[Rows, Sequence[float]]]) -> list[float]:
    """Find the weights under which the winners are likeliest, by Newton's method."""
    size = len(next(row for rows, _ in samples for row in rows if row))
    weights = [0.0] * size
    for _ in range(STEPS):
        slope = [-RIDGE * each for each in weights]
        curve = [[RIDGE * (i == j) for j in range(size)] for i in range(size)]
        for rows, won in samples:
            live = [each for each in zip(rows, shares(rows, weights), won, strict=True) if each[0]]
            columns = [*zip(*(row or () for row, _, _ in live), strict=True)]
            chances = [chance for _, chance, _ in live]
            means = [sum(map(mul, column, chances)) for column in columns]
            for row, chance, share in live:
                off = [(i, x - means[i]) for i, x in enumerate(row or ()) if x != means[i]]
                for i, x in off:
                    slope[i] += share * x
                    for j, y in off:
                        curve[i][j] += chance * x * y
        weights = [each + step for each, step in zip(weights, _solve(curve, slope), strict=True)]
    return weights


def check(samples: Sequence[Sample], weights: Sequence[float]) -> Check:
    """Compare forecasts with outcomes. The guess by score is fitted on these very games."""
    by_score = fit([(each.scores, each.won) for each in samples])
    ours = [pair for each in samples for pair in _pairs(each, shares(each.rows, weights))]
    guessed = [pair for each in samples for pair in _pairs(each, shares(each.scores, by_score))]
    bands = []
    for tens in range(11):
        if wins := [won for chance, won in ours if round(10 * chance) == tens]:
            bands.append(Band(10 * tens, len(wins), 100 * sum(wins) / len(wins)))
    return Check(bands, _brier(ours), _brier(guessed))


def _kinds(rules: AnyGame) -> Iterator[tuple[Json, int]]:
    apart = [{name: v} for name, each in rules.options.items() if each.apart for v in each.values]
    for name, mode in rules.modes.items():
        for options in apart or [{}]:
            yield from (({"mode": name} | options, seats) for seats in mode.seats)


def _pairs(sample: Sample, chances: Sequence[float]) -> Iterator[tuple[float, float]]:
    for seats in sample.sides:
        yield sum(chances[each] for each in seats), sum(sample.won[each] for each in seats)


def _brier(pairs: Sequence[tuple[float, float]]) -> float:
    return sum((chance - won) ** 2 for chance, won in pairs) / len(pairs)


def _solve(matrix: list[list[float]], vector: list[float]) -> list[float]:
    """Solve a positive definite system by elimination, which needs no pivoting."""
    rows = [[*row, each] for row, each in zip(matrix, vector, strict=True)]
    for n in range(len(rows)):
        pivot = [each / rows[n][n] for each in rows[n]]
        rows = [[x - row[n] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[-1] for row in rows]
