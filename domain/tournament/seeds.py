"""Seed a whole field at once."""

from collections.abc import Mapping
from random import Random

from domain.events import Event
from domain.messages import Refusal
from domain.tournament.events import EntrantsSeeded, SeededBy
from domain.tournament.state import Tournament


def seed(
    t: Tournament, by: SeededBy, figures: Mapping[str, float], season: str | None, random: Random
) -> list[Event]:
    """Put the highest figure first. Those who are level, or have no figure, keep their order."""
    t.require_running()
    if t.published:
        raise Refusal("already_started", "The whole field can be seeded only before round 1.")
    order = t.seeded()
    if by == "random":
        random.shuffle(order)
    order.sort(key=lambda each: (each not in figures, -figures.get(each, 0)))
    order.sort(key=lambda each: t.entrants[each].status != "active")
    return [EntrantsSeeded(by, tuple(order), season)] if order else []
