"""Tell a war's events in sentences."""

from collections.abc import Iterator, Sequence

from domain.games.kanno import events as e
from domain.games.kanno.realm import Realm
from domain.games.kanno.sides import SIDE_WORDS, SIDES
from domain.kit import Entry, Json, Message, Note, Scene, msg, plain, plural, sentences


def unit_name(unit: str, realm: Realm) -> object:
    return realm.generals[unit].name if unit in realm.generals else unit


def notes(entries: Sequence[Entry]) -> Iterator[Note]:
    for entry in entries:
        event, version = entry.event, entry.version
        match event:
            case e.StackMarched(bands=bands):
                yield Note(version, "march", plain(event) | {"bands": len(bands)})
            case e.SidePassed(side, out):
                yield Note(version, "stop" if out else "pass", {"side": side})
            case e.SideHalted(side):
                yield Note(version, "halt", {"side": side})
            case e.BattleFought(area, attacks, fallen):
                reports = [plain(attack) | _losses(attack.side, fallen) for attack in attacks]
                yield Note(version, "battle", {"area": area, "attacks": reports})
            case e.SideRetreated():
                yield Note(version, "retreat", plain(event))
            case e.ControlChanged():
                yield Note(version, "control", plain(event))
            case e.BandsMustered(side, bands):
                yield Note(version, "muster", {"side": side, "bands": len(bands)})
            case e.TurnBegan():
                yield Note(version, "turn", plain(event))
            case e.PhaseBegan(phase=2):
                yield Note(version, "second_phase", {})


def tell(note: Note, scene: Scene) -> Message:
    facts, realm = note.facts, scene.terrain
    blanks = _names(facts, realm)
    match note.kind:
        case "march":
            return msg(
                "{side} marched {stack} from {origin} to {to}.",
                stack=_troops(facts, realm),
                **blanks,
            )
        case "pass":
            return msg("{side} ended its go.", **blanks)
        case "stop":
            return msg("{side} stopped marching for this phase.", **blanks)
        case "halt":
            return msg("{side} had no stack left that could march.", **blanks)
        case "battle":
            reports = (_report(attack, realm) for attack in facts["attacks"])
            return sentences(msg("Battle in {area}.", **blanks), *reports)
        case "retreat":
            return msg("{side} retreated from {origin} to {to}.", **blanks)
        case "control":
            return msg("{side} took control of {area}.", **blanks)
        case "muster":
            return msg("{side} mustered {bands} bands.", bands=facts["bands"], **blanks)
        case "turn":
            return _turn(facts)
    return msg("The second march phase began.")


def foretell(note: Note, scene: Scene) -> Message | None:
    match note.kind:
        case "march":
            stack, names = _troops(note.facts, scene.terrain), _names(note.facts, scene.terrain)
            return msg("March {stack} from {origin} to {to}.", stack=stack, **names)
        case "pass":
            return msg("End your go.")
        case "stop":
            return msg("Stop marching for this phase.")
    return None


def _names(facts: Json, realm: Json) -> Json:
    areas = {key: facts[key] for key in ("area", "origin", "to") if key in facts}
    places = {key: realm["areas"][area]["name"] for key, area in areas.items()}
    return places | ({"side": SIDE_WORDS[facts["side"]]} if "side" in facts else {})


def _losses(side: str, fallen: Sequence[e.Unit]) -> Json:
    generals = [unit.id for unit in fallen if unit.side == side and unit.kind == "general"]
    bands = sum(unit.side == side for unit in fallen) - len(generals)
    return {"generals": generals, "bands": bands}


def _troops(facts: Json, realm: Json) -> list[object]:
    known = realm["generals"]
    troops: list[object] = [known[g]["name"] if g in known else g for g in facts["generals"]]
    if bands := facts["bands"]:
        troops.append(plural("{count} band", "{count} bands", bands))
    return troops


def _report(attack: Json, realm: Json) -> Message:
    blanks = {"side": SIDE_WORDS[attack["side"]], "dice": " ".join(map(str, attack["dice"]))}
    if lost := _troops(attack, realm):
        return msg("{side} rolled {dice} and lost {troops}.", troops=lost, **blanks)
    return msg("{side} rolled {dice} and lost nothing.", **blanks)


def _turn(facts: Json) -> Message:
    order = [SIDE_WORDS[side] for side in facts["order"]]
    began = msg("Turn {turn} began, in the order {order}.", turn=facts["turn"], order=order)
    return sentences(began, *map(_tie_break, facts["tie_breaks"]))


def _tie_break(dice: Sequence[int]) -> Message:
    rolls = [
        msg("{side} {die}", side=SIDE_WORDS[side], die=die)
        for side, die in zip(SIDES, dice, strict=True)
    ]
    return msg("Dice for the tie: {rolls}.", rolls=rolls)
