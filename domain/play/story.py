"""Unless a game brings a story of its own, its history has one line for each move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import msgspec

from domain.events import Event, Json, plain, read_event
from domain.kit.game import AnyGame
from domain.kit.parts import Note, Scene, Story
from domain.log import Entry
from domain.messages import Message, SeatName, msg, sentences
from domain.play.events import MoveMade, SecretMoveMade
from domain.play.sight import HIDDEN


@cache
def story_of(rules: AnyGame) -> Story:
    if own := rules.story:
        return replace(
            own,
            tell=lambda *told: rules.own(own.tell(*told)),
            foretell=lambda *told: (plan := own.foretell(*told)) and rules.own(plan),
        )
    return Story(
        notes=partial(_notes, rules), tell=partial(_tell, rules), foretell=partial(_foretell, rules)
    )


def label(rules: AnyGame, move: Json) -> Message:
    """Word a move. One that today's rules can no longer read is worded by its type and values."""
    kind = next((each for each in rules.commands if each.type == move["type"]), None)
    try:
        command = msgspec.convert(move, kind) if kind else None
    except msgspec.ValidationError:
        command = None
    if command and rules.label:
        return rules.own(rules.label(command))
    name = rules.own(msg(move["type"].replace("_", " ").capitalize()))
    values = [*vars(command).values()] if command else [v for k, v in move.items() if k != "type"]
    return msg("{move}: {values}", move=name, values=values) if values else name


def _notes(rules: AnyGame, _: object, entries: Sequence[Entry]) -> Iterator[Note]:
    first, version = entries[0], entries[-1].version
    own = [entry.event for entry in entries if entry.event.stored_game == rules.name]
    facts = {"events": [*map(_written, own)]}
    is_move = isinstance(first.event, MoveMade | SecretMoveMade) or own[:1] == [first.event]
    if first.cause and is_move:
        move = first.cause.command
        yield Note(version, "move", facts if move["type"] == HIDDEN else {"move": move} | facts)
    elif rules.tell and any(rules.tell(event, SeatName(0)) for event in own):
        yield Note(version, "events", facts)


def _tell(rules: AnyGame, note: Note, scene: Scene) -> Message:
    player, tell = SeatName(scene.seat), rules.tell
    events = (_read(*written) for written in note.facts["events"])
    if told := [rules.own(words) for event in events if tell and (words := tell(event, player))]:
        return sentences(*told)
    if "move" not in note.facts:
        return msg("{player} moved in secret.", player=player)
    return msg("{player}: {move}", player=player, move=label(rules, note.facts["move"]))


def _foretell(rules: AnyGame, note: Note, scene: Scene) -> Message | None:
    return label(rules, note.facts["move"]) if "move" in note.facts else None


def _written(event: Event) -> list[object]:
    version = [event.stored_version] if event.stored_version > 1 else []
    return [event.stored_name, plain(event), *version]


def _read(name: str, data: Json, version: int = 1) -> Event:
    return read_event(name, version, msgspec.json.encode(data))
