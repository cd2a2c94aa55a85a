"""Start a war from the standard set-up, or from a given position."""

from domain.games.kanno import events as e
from domain.games.kanno.realm import Realm
from domain.games.kanno.sequence import Play
from domain.games.kanno.sides import SIDES
from domain.games.kanno.war import EACH_TURN, MARCHES, War
from domain.kit import Chance, Event, Json, Setting, invalid, msg


def start(war: War, setting: Setting, chance: Chance) -> list[Event]:
    play, position = Play(war, chance), setting.position
    if position is None:
        return [*play.happen(standard_armies(war.realm)), *play.begin_turn(1)]
    phase = _given_phase(position)
    given: list[Event] = [_given_armies(war.realm, position), phase]
    if war.scoring == EACH_TURN and any(position.get("score", {}).values()):
        given.append(e.ScoreGiven(dict.fromkeys(SIDES, 0) | position["score"]))
    return [*play.happen(*given), *play.carry_on(phase.to_move)]


def standard_armies(realm: Realm) -> e.ArmiesArrayed:
    units = [
        e.Unit(name, g.side, "general", g.area, g.skill)
        for name, g in sorted(realm.generals.items())
    ]
    for side in SIDES:
        areas = [area for area, count in realm.bands[side] for _ in range(count)]
        for number, area in enumerate(areas, start=1):
            units.append(e.Unit(f"{side}-{number}", side, "band", area))
    control = {area: side for side in SIDES for area in realm.held[side]}
    return e.ArmiesArrayed(tuple(units), control)


def _given_armies(realm: Realm, position: Json) -> e.ArmiesArrayed:
    units: dict[str, e.Unit] = {}
    for number, unit in enumerate(position["units"]):
        _check_area(realm, unit["area"], f"position.units.{number}.area")
        if unit["id"] in units:
            reason = msg("Two units have the id {unit}.", unit=unit["id"])
            raise invalid(f"position.units.{number}.id", reason)
        if unit["kind"] == "general" and not unit["skill"]:
            raise invalid(f"position.units.{number}.skill", msg("A general’s skill is 1, 2 or 3."))
        skill = unit["skill"] if unit["kind"] == "general" else 0
        units[unit["id"]] = e.Unit(**unit | {"skill": skill})
    for area in position["control"]:
        _check_area(realm, area, "position.control")
    control = {area: side for area, side in position["control"].items() if side}
    return e.ArmiesArrayed(tuple(units.values()), control)


def _given_phase(position: Json) -> e.PhaseJoined:
    order = tuple(position["order"])
    if set(order) != set(SIDES):
        raise invalid("position.order", msg("Name each side once."))
    return e.PhaseJoined(
        turn=position["turn"],
        phase=position["phase"],
        order=order,
        to_move=position["to_move"] or order[0],
        marches_left=dict.fromkeys(SIDES, MARCHES) | position["marches_left"],
        marched_this_go=position["marched_this_go"],
    )


def _check_area(realm: Realm, area: str, field: str) -> None:
    if area not in realm.areas:
        raise invalid(field, msg("The map has no area {area}.", area=area))
