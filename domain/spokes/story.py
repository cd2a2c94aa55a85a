"""A race in words."""

from collections.abc import Iterator, Sequence

from domain.events import Json
from domain.log import Entry
from domain.spokes import events as e
from domain.spokes.race import FINISH
from domain.spokes.wheel import COLOUR_WORDS
from domain.table.game import Note
from domain.words import Say, Who, say, sentences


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


def tell(note: Note, seat: int, layout: Json) -> Say:
    facts = note.facts
    if note.kind == "placed":
        return say("{rider} lined up on {space}.", rider=Who(seat), space=facts["space"])
    blanks = {"rider": Who(seat), **facts, "colour": COLOUR_WORDS[facts["colour"]]}
    ride = (
        say("{rider} laid {colour} on {spoke} and rode 1 spoke to {to}.", **blanks)
        if facts["length"] == 1
        else say("{rider} laid {colour} on {spoke} and rode {length} spokes to {to}.", **blanks)
    )
    return sentences(ride, *_remarks(facts))


def _remarks(facts: Json) -> Iterator[Say]:
    if "burst_spent" in facts:
        yield say("Burst spent.")
    if "fell_back" in facts:
        yield say("Slipstream: fell back to {space}.", space=facts["fell_back"])
    if "burst_earned" in facts:
        yield say("Burst earned.")
    if facts.get("crossings") == FINISH:
        yield say("Over the finish line!")
    elif facts.get("crossings", 0) > 1:
        yield say("On lap {lap}.", lap=facts["crossings"])
