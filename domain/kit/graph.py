"""Find out whether a board's links join all of its places."""

from collections.abc import Iterable, Mapping


def cut_off(links: Mapping[str, Iterable[str]]) -> list[str]:
    """Return the places that are not joined to the largest part of the board."""
    seen: set[str] = set()
    parts: list[list[str]] = []
    for first in links:
        if first not in seen:
            seen.add(first)
            parts.append(part := [first])
            for place in part:
                part += (onward := [to for to in dict.fromkeys(links[place]) if to not in seen])
                seen.update(onward)
    largest = {*max([[], *parts], key=len)}
    return [place for place in links if place not in largest]
