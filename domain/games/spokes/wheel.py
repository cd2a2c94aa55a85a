"""A rider's wheel has six slots, and each holds a spoke in one of six colours."""

from domain.kit import msg

COLOUR_WORDS = {
    "white": msg("white"),
    "yellow": msg("yellow"),
    "green": msg("green"),
    "navy": msg("navy"),
    "red": msg("red"),
    "sky": msg("sky blue"),
}
COLOURS = tuple(COLOUR_WORDS)
SLOTS = 6
REACH = 3

Wheel = tuple[str | None, ...]


def in_reach(wheel: Wheel, marker: int | None) -> list[int]:
    """Return the slots to which the marker may move. It skips empty ones without counting them."""
    if marker is None:
        return [slot for slot in range(SLOTS) if wheel[slot]]
    onwards = *range(marker + 1, SLOTS), *range(marker + 1)
    return [slot for slot in onwards if wheel[slot]][:REACH]
