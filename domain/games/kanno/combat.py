"""Fight battles and make the losers retreat. These are house rules."""

from collections.abc import Iterable, Iterator, Sequence

from domain.games.kanno.events import Attack, BattleFought, SideRetreated, Unit
from domain.games.kanno.march import destinations
from domain.games.kanno.war import War
from domain.kit import Chance

HITS_FROM = 5


def strength(units: list[Unit]) -> int:
    """Count the dice that the units roll: one for a band, and a general's skill for a general."""
    return sum(unit.skill or 1 for unit in units)


def target_of(side: str, camp: dict[str, list[Unit]], order: Sequence[str]) -> str:
    """Return the largest enemy in an area. Of two equals, it is the one earlier in the order."""
    enemies = (enemy for enemy in order if enemy in camp and enemy != side)
    return max(enemies, key=lambda enemy: len(camp[enemy]))


def battle(war: War, area: str, chance: Chance) -> BattleFought:
    camp = war.camps[area]
    sides = [side for side in war.order if side in camp]
    attacks = [
        Attack(side, target_of(side, camp, war.order), chance.roll(strength(camp[side])))
        for side in sides
    ]
    fallen: list[Unit] = []
    for side in sides:
        hits = sum(die >= HITS_FROM for a in attacks if a.target == side for die in a.dice)
        fallen += sorted(camp[side], key=lambda unit: unit.skill)[:hits]  # Bands fall first.
    return BattleFought(area, tuple(attacks), tuple(fallen))


def beaten(war: War, area: str) -> list[str]:
    """Return the sides that must leave an area to the largest, or none if two tie for largest."""
    sizes = {side: len(units) for side, units in war.camps.get(area, {}).items()}
    largest = max(sizes.values(), default=0)
    smaller = [side for side in war.order if 0 < sizes.get(side, 0) < largest]
    return smaller if len(smaller) == len(sizes) - 1 else []


def refuges(war: War, side: str, areas: Iterable[str]) -> list[str]:
    """Return those of the areas in which no enemy of the side stands."""
    camps = war.camps
    return [area for area in areas if set(camps.get(area, ())) <= {side}]


def retreat(war: War, side: str, area: str) -> Iterator[SideRetreated]:
    camps = war.camps
    if free := refuges(war, side, destinations(war, camps[area][side])):
        to = max(free, key=lambda each: (war.control.get(each) == side, each in camps))
        yield SideRetreated(side, area, to)
