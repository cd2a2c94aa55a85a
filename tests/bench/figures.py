"""The machine is noisy, so a figure is a median with its range."""

from statistics import median

SHORT_ROUNDS = 5  # for each round asked for, where one takes only a moment


def spread(values, digits=0):
    low, middle, high = (
        f"{each:,.{digits}f}" for each in (min(values), median(values), max(values))
    )
    return f"{middle} ({low} to {high})"


def ratio(tops, bottoms):
    """Of each round to its neighbour in time, which met the same noise."""
    return spread([top / bottom for top, bottom in zip(tops, bottoms, strict=True)], 2)


def p99(values):
    return sorted(values)[len(values) * 99 // 100]
