"""Tell a war's events in sentences."""

from collections.abc import Iterator, Sequence
from functools import reduce

from domain.games.kanno import events as e
from domain.games.kanno.realm import troops
from domain.games.kanno.reports import report, tell_battle
from domain.games.kanno.sides import SIDE_WORDS, SIDES
from domain.games.kanno.war import War, evolve
from domain.kit import Entry, Json, Message, Note, Scene, msg, plain, sentences


def notes(war: War, entries: Sequence[Entry]) -> Iterator[Note]:
    events = [entry.event for entry in entries]
    for n, entry in enumerate(entries):
        event, version = entry.event, entry.version
        match event:
            case e.StackMarched(bands=bands):
                yield Note(version, "march", plain(event) | {"bands": len(bands)})
            case e.SidePassed(side, out):
                yield Note(version, "stop" if out else "pass", {"side": side})
            case e.SideHalted(side):
                yield Note(version, "halt", {"side": side})
            case e.BattleFought():
                before = reduce(evolve, events[:n], war)
                yield Note(version, "battle", report(before, event, events[n + 1 :]))
            case e.SideRetreated():
                yield Note(version, "retreat", plain(event))
            case e.ControlChanged():
                yield Note(version, "control", plain(event))
            case e.PointsScored():
                yield Note(version, "score", plain(event))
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
                stack=troops(facts, realm),
                **blanks,
            )
        case "pass":
            return msg("{side} ended its go.", **blanks)
        case "stop":
            return msg("{side} stopped marching for this phase.", **blanks)
        case "halt":
            return msg("{side} had no stack left that could march.", **blanks)
        case "battle":
            return tell_battle(facts, realm)
        case "retreat":
            return msg("{side} retreated from {origin} to {to}.", **blanks)
        case "control":
            return msg("{side} took control of {area}.", **blanks)
        case "score":
            return _score(facts)
        case "muster":
            return msg("{side} mustered {bands} bands.", bands=facts["bands"], **blanks)
        case "turn":
            return _turn(facts)
    return msg("The second march phase began.")


def foretell(note: Note, scene: Scene) -> Message | None:
    match note.kind:
        case "march":
            stack, names = troops(note.facts, scene.terrain), _names(note.facts, scene.terrain)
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


def _score(facts: Json) -> Message:
    gains = [
        msg("{side} +{points} ({score})", side=words, **{k: facts[k][side] for k in facts})
        for side, words in SIDE_WORDS.items()
    ]
    return msg("The turn was scored: {gains}.", gains=gains)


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
