"""Report a battle: what became of each side, and why."""

from collections.abc import Iterable
from itertools import takewhile

from domain.games.kanno import events as e
from domain.games.kanno.combat import refuges
from domain.games.kanno.realm import troops
from domain.games.kanno.sides import SIDE_WORDS
from domain.games.kanno.war import War, evolve
from domain.kit import Event, Json, Message, msg, plain, plural, sentences


def report(war: War, battle: e.BattleFought, following: Iterable[Event]) -> Json:
    """Return the facts of a battle's line, from the war before it and the events after it."""
    before, after = war.camps[battle.area], evolve(war, battle)
    left = {side: len(after.camps.get(battle.area, {}).get(side, ())) for side in before}
    retreats = takewhile(lambda event: isinstance(event, e.SideRetreated), following)
    fled = {each.side: each for each in retreats if isinstance(each, e.SideRetreated)}
    fates = _fates(after, battle.area, left, fled)
    attacks = list[Json]()
    for attack in battle.attacks:
        side, fallen = attack.side, [unit for unit in battle.fallen if unit.side == attack.side]
        generals = [unit.id for unit in fallen if unit.kind == "general"]
        lost = {"generals": generals, "bands": len(fallen) - len(generals)}
        counts = {"before": len(before[side]), "after": left[side]}
        fate = {"fate": fates[side], "to": fled[side].to if side in fled else None}
        attacks.append(plain(attack) | lost | counts | fate)
    return {"area": battle.area, "phase": war.phase, "attacks": attacks}


def tell_battle(facts: Json, realm: Json) -> Message:
    began = msg("Battle in {area}.", area=realm["areas"][facts["area"]]["name"])
    return sentences(began, *(_attack(each, realm) for each in facts["attacks"]), outcome(facts))


def outcome(facts: Json) -> Message:
    """Say in one sentence how a battle ended, and why."""
    attacks = sorted(facts["attacks"], key=lambda attack: -attack["after"])
    first, second = attacks[:2]
    if not first["after"]:
        return msg("Every side is wiped out, so nobody wins.")
    if first["fate"] == "tied":
        said = plural(
            "Nobody wins or retreats, since the largest sides tie with {count} unit left",
            "Nobody wins or retreats, since the largest sides tie with {count} units left",
            first["after"],
        )
    elif second["after"]:
        said = msg(
            "{side} wins, since it has the most units left, {most} against {fewer}",
            side=SIDE_WORDS[first["side"]],
            most=first["after"],
            fewer=second["after"],
        )
    else:
        said = msg("{side} wins, since only it has units left", side=SIDE_WORDS[first["side"]])
    for each in attacks:
        if fate := _fate_in_words(each["fate"], SIDE_WORDS[each["side"]]):
            said = msg("{first}; {then}", first=said, then=fate)
    return msg("{outcome}.", outcome=said)


def _fates(
    war: War, area: str, left: dict[str, int], fled: dict[str, e.SideRetreated]
) -> dict[str, str]:
    """Name each side's fate. The losers go in the turn's order, so one may block another."""
    most, fates = max(left.values()), dict[str, str]()
    largest = [side for side in left if left[side] == most]
    for side in (side for side in war.order if side in left):
        if not left[side]:
            fates[side] = "wiped_out"
        elif len(largest) > 1:
            fates[side] = "tied" if side in largest else "stays"
        elif side in largest:
            fates[side] = "wins"
        elif side in fled:
            fates[side], war = "retreats", evolve(war, fled[side])
        else:
            by_water = refuges(war, side, war.realm.areas[area].water)
            fates[side] = "stranded" if by_water else "surrounded"
    return fates


def _fate_in_words(fate: str, side: Message) -> Message | None:
    return {
        "wiped_out": msg("{side} is wiped out", side=side),
        "retreats": msg("{side} must retreat", side=side),
        "surrounded": msg("{side} stays, since enemies block every retreat", side=side),
        "stranded": msg("{side} stays, since it needs a general to retreat over water", side=side),
    }.get(fate)


def _attack(attack: Json, realm: Json) -> Message:
    return plural(
        "{side}, with {count} unit, rolled {dice} against {target} and {lost}, leaving {after}.",
        "{side}, with {count} units, rolled {dice} against {target} and {lost}, leaving {after}.",
        attack["before"],
        side=SIDE_WORDS[attack["side"]],
        dice=" ".join(map(str, attack["dice"])),
        target=SIDE_WORDS[attack["target"]],
        lost=losses(attack, realm),
        after=attack["after"],
    )


def losses(attack: Json, realm: Json) -> Message:
    lost = troops(attack, realm)
    return msg("lost {troops}", troops=lost) if lost else msg("lost nothing")
