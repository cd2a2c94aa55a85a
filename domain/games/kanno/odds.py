"""Work out the exact odds of a battle that is still to be fought."""

from functools import lru_cache
from math import comb, prod

from domain.games.kanno.combat import HITS_FROM, strength, target_of
from domain.games.kanno.war import War


def odds(war: War, area: str) -> dict[str, float]:
    """Return each side's chance of being left the largest. The rest is the chance of a tie."""
    camp = war.camps[area]
    fire = dict.fromkeys(camp, 0)
    for side, units in camp.items():
        fire[target_of(side, camp, war.order)] += strength(units)
    # Each side fires at one enemy, so the sides' losses are independent of each other.
    left = {side: survivors(len(units), fire[side]) for side, units in camp.items()}
    return {
        side: sum(
            chance * prod(sum(left[enemy][:count]) for enemy in camp if enemy != side)
            for count, chance in enumerate(left[side])
        )
        for side in camp
    }


@lru_cache(maxsize=1 << 12)
def survivors(units: int, dice: int) -> tuple[float, ...]:
    """Return the chance that none, one, two and so on of the units are left after these dice."""
    ways, hitting, missing = [0] * (units + 1), 7 - HITS_FROM, HITS_FROM - 1
    for hits in range(dice + 1):
        ways[max(0, units - hits)] += comb(dice, hits) * hitting**hits * missing ** (dice - hits)
    return tuple(count / 6**dice for count in ways)
