"""A race in words."""

from collections.abc import Iterator, Sequence

from domain.events import Json
from domain.log import Entry
from domain.messages import Message, SeatName, msg, plural, sentences
from domain.rules import Note
from domain.spokes import events as e
from domain.spokes.race import FINISH
from domain.spokes.wheel import COLOUR_WORDS


def notes(entries: Sequence[Entry]) -> Iterator[Note]:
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


def tell(note: Note, seat: int, layout: Json) -> Message:
    facts = note.facts
    if note.kind == "placed":
        return msg("{rider} lined up on {space}.", rider=SeatName(seat), space=facts["space"])
    blanks = {"rider": SeatName(seat), **facts, "colour": COLOUR_WORDS[facts["colour"]]}
    ride = plural(
        "{rider} laid {colour} on {spoke} and rode {count} spoke to {to}.",
        "{rider} laid {colour} on {spoke} and rode {count} spokes to {to}.",
        facts["length"],
        **blanks,
    )
    return sentences(ride, *_remarks(facts))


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
