"""Judge and list marches, by the published rules."""

from domain.games.kanno.commands import March, Pass
from domain.games.kanno.events import StackMarched, Unit
from domain.games.kanno.realm import unit_name
from domain.games.kanno.war import War, has_general
from domain.kit import Refusal


def march(war: War, side: str, command: March) -> StackMarched:
    stack = [_own_unit(war, side, name) for name in dict.fromkeys(command.units)]
    origin = war.realm.areas[stack[0].area]
    if len(stack) < len(command.units) or any(unit.area != stack[0].area for unit in stack):
        raise Refusal("not_one_stack", "A stack is units from one area, each named once.")
    if moved := next((unit for unit in stack if unit.moved), None):
        name = unit_name(moved.id, war.realm)
        raise Refusal("already_moved", "{unit} has marched in this phase already.", unit=name)
    if stack[0].area in war.contested():
        raise Refusal("pinned", "The enemy in {area} pins every unit there.", area=origin.name)
    if command.to not in origin.neighbours(with_general=True):
        to = war.realm.areas[command.to].name if command.to in war.realm.areas else command.to
        raise Refusal("not_adjacent", "{to} is not next to {area}.", to=to, area=origin.name)
    if command.to not in origin.neighbours(with_general=has_general(stack)):
        raise Refusal("needs_general", "A stack crosses water only with a general in it.")
    generals, bands = (tuple(u.id for u in stack if u.kind == kind) for kind in ("general", "band"))
    return StackMarched(side, generals, bands, stack[0].area, command.to)


def ready(war: War, side: str) -> dict[str, list[Unit]]:
    """Return, by area, the side's units that have not marched and are not pinned."""
    alone = {area: sides[side] for area, sides in war.camps.items() if list(sides) == [side]}
    fresh = {area: [unit for unit in units if not unit.moved] for area, units in alone.items()}
    return {area: units for area, units in fresh.items() if units}


def destinations(war: War, stack: list[Unit]) -> tuple[str, ...]:
    return war.realm.areas[stack[0].area].neighbours(with_general=has_general(stack))


def can_march(war: War, side: str) -> bool:
    return any(destinations(war, units) for units in ready(war, side).values())


def moves(war: War) -> list[March | Pass]:
    """List the marches of each area's whole stack, each general and one band, and then the pass."""
    assert war.to_move
    marches: dict[March, None] = {}
    for units in ready(war, war.to_move).values():
        generals = [[unit] for unit in units if unit.kind == "general"]
        bands = [[unit] for unit in units if unit.kind == "band"]
        for stack in [units, *generals, *bands[:1]]:
            names = tuple(unit.id for unit in stack)
            marches |= dict.fromkeys(March(names, to) for to in destinations(war, stack))
    return [*marches, Pass()]


def _own_unit(war: War, side: str, name: str) -> Unit:
    unit = next((unit for unit in war.units if unit.id == name), None)
    if not unit:
        raise Refusal("unknown_unit", "There is no unit {unit} on the map.", unit=name)
    if unit.side != side:
        raise Refusal("not_your_unit", "{unit} is not yours.", unit=unit_name(name, war.realm))
    return unit
