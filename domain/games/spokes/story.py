"""Tell a race's events in sentences."""

from collections.abc import Iterator, Sequence

from domain.games.spokes import events as e
from domain.games.spokes.race import FINISH, Race, bike_name, team_of
from domain.games.spokes.wheel import COLOUR_WORDS
from domain.kit import Entry, Json, Message, Note, Scene, SeatName, msg, plural, sentences


def notes(_: Race, entries: Sequence[Entry]) -> Iterator[Note]:
    facts: Json = {}
    for entry in entries:
        match entry.event:
            case e.BikePlaced(bike, space):
                yield Note(entries[-1].version, "placed", {"bike": bike, "space": space})
            case e.SpokeSwapped(bike, spoke, placed):
                facts |= {"bike": bike, "spoke": spoke, "colour": placed}
            case e.BikeMoved(_, route):
                facts |= {"length": len(route) - 1, "to": route[-1]}
            case e.BikeFellBack(_, space):
                facts["fell_back"] = space
            case e.LineCrossed(_, crossings):
                facts["crossings"] = crossings
            case e.BurstSpent() | e.BurstEarned():
                facts[entry.event.stored_name] = True
    if facts:
        yield Note(entries[-1].version, "rode", facts)


def tell(note: Note, scene: Scene) -> Message:
    facts, rider = note.facts, _rider(note.facts["bike"], scene)
    if note.kind == "placed":
        return msg("{rider} lined up on {space}.", rider=rider, space=facts["space"])
    blanks = {"rider": rider, **facts, "colour": COLOUR_WORDS[facts["colour"]]}
    ride = plural(
        "{rider} laid {colour} on {spoke} and rode {count} spoke to {to}.",
        "{rider} laid {colour} on {spoke} and rode {count} spokes to {to}.",
        facts["length"],
        **blanks,
    )
    return sentences(ride, *_remarks(facts))


def foretell(note: Note, scene: Scene) -> Message:
    facts = note.facts
    if note.kind == "placed":
        plan = msg("Line up on {space}.", space=facts["space"])
    else:
        ride = plural(
            "Lay {colour} on {spoke} and ride {count} spoke to {to}.",
            "Lay {colour} on {spoke} and ride {count} spokes to {to}.",
            facts["length"],
            **facts | {"colour": COLOUR_WORDS[facts["colour"]]},
        )
        plan = sentences(ride, *_promises(facts))
    if scene.options["mode"] != "two_bikes":
        return plan
    name = bike_name("two_bikes", scene.seats, facts["bike"])
    return msg("Bike {bike}: {plan}", bike=name, plan=plan)


def _rider(bike: int, scene: Scene) -> Message | SeatName:
    rider, mode = SeatName(scene.seat), scene.options["mode"]
    if mode == "teams":
        return msg("{rider} (team {team})", rider=rider, team=team_of(scene.seat, scene.seats))
    if mode == "two_bikes":
        return msg("{rider} (bike {bike})", rider=rider, bike=bike_name(mode, scene.seats, bike))
    return rider


def _promises(facts: Json) -> Iterator[Message]:
    if "burst_spent" in facts:
        yield msg("It spends your burst.")
    if "burst_earned" in facts:
        yield msg("Slipstream: fall back to {space}, and earn a burst.", space=facts["fell_back"])
    elif "fell_back" in facts:
        yield msg("Slipstream: fall back to {space}.", space=facts["fell_back"])
    if facts.get("crossings") == FINISH:
        yield msg("That wins the race!")


def _remarks(facts: Json) -> Iterator[Message]:
    if "burst_spent" in facts:
        yield msg("Burst spent.")
    if "fell_back" in facts:
        yield msg("Slipstream: fell back to {space}.", space=facts["fell_back"])
    if "burst_earned" in facts:
        yield msg("Burst earned.")
    if facts.get("crossings") == FINISH:
        yield msg("Over the finish line!")
    elif facts.get("crossings", 0) > 1:
        yield msg("On lap {lap}.", lap=facts["crossings"])
