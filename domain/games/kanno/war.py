"""Hold the state of a war, and apply events to it."""

from collections.abc import Callable
from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.games.kanno import events as e
from domain.games.kanno.events import Unit
from domain.games.kanno.realm import Realm
from domain.games.kanno.sides import SIDES
from domain.kit import Event, Json

TURNS = 6
PHASES = 2
MARCHES = 5
EACH_TURN, FINAL = "each_turn", "final"


class War(Struct, frozen=True, dict=True):
    realm: Realm
    marches_left: dict[str, int]
    control: dict[str, str]
    scoring: str
    score: dict[str, int] = {}  # It stays empty under final scoring, so read it with `score_of`.
    units: tuple[Unit, ...] = ()
    turn: int = 1
    phase: int = 1
    order: tuple[str, ...] = SIDES
    to_move: str | None = None
    marched_this_go: bool = False
    last_marches: tuple[e.StackMarched, ...] = ()  # These are from each side's latest go.
    abandoned: tuple[str, ...] = ()
    ended: bool = False

    @cached_property
    def camps(self) -> dict[str, dict[str, list[Unit]]]:
        """Group the units by area, and then by side."""
        camps: dict[str, dict[str, list[Unit]]] = {}
        for unit in self.units:
            camps.setdefault(unit.area, {}).setdefault(unit.side, []).append(unit)
        return camps

    def contested(self) -> set[str]:
        """Return the areas that hold more than one side. Every unit in them is pinned."""
        return {area for area, sides in self.camps.items() if len(sides) > 1}

    def held_by(self, side: str) -> list[str]:
        return [area for area, holder in self.control.items() if holder == side]

    def points(self, side: str) -> int:
        return sum(self.realm.areas[area].value for area in self.held_by(side))

    def score_of(self, side: str) -> int:
        if self.scoring == FINAL:
            return self.points(side) if self.ended else 0
        return self.score.get(side, 0)


def has_general(units: list[Unit]) -> bool:
    return any(unit.kind == "general" for unit in units)


def initial(options: Json, realm: Json) -> War:
    return War(msgspec.convert(realm, Realm), dict.fromkeys(SIDES, 0), {}, options["scoring"])


def evolve(war: War, event: Event) -> War:
    match event:
        case e.StackMarched():
            return _marched(war, event)
        case e.GoBegan(side):
            return replace(war, to_move=side, marched_this_go=False)
        case e.SidePassed(side, out=True) | e.SideHalted(side):
            return replace(war, marches_left=war.marches_left | {side: 0})
        case e.BattleFought(fallen=fallen):
            lost = {unit.id for unit in fallen}
            return replace(war, units=tuple(unit for unit in war.units if unit.id not in lost))
        case e.SideRetreated(side, origin, to):
            return _with_units(war, lambda unit: (unit.side, unit.area) == (side, origin), area=to)
        case e.ControlChanged(area, side):
            return replace(war, control=war.control | {area: side})
        case e.BandsMustered(_, bands):
            return replace(war, units=war.units + bands)
        case e.TurnBegan(turn, order):
            return replace(war, turn=turn, order=order)
        case e.PhaseBegan(phase, marches):
            war = _with_units(war, lambda unit: unit.moved, moved=False)
            return replace(war, phase=phase, marches_left=dict.fromkeys(SIDES, marches))
        case e.PointsScored(_, score):
            return replace(war, score=score)
        case e.ArmiesArrayed() | e.PhaseJoined() | e.ScoreGiven():
            return replace(war, **vars(event))
        case e.SideAbandoned(side):
            return replace(war, abandoned=(*war.abandoned, side))
        case e.WarEnded():
            return ended(war)
    return war


def ended(war: War) -> War:
    return replace(war, to_move=None, marched_this_go=False, ended=True)


def likeness(war: War) -> object:
    """Return what stands where and when, without the units' ids, which a copy may change."""
    return war.turn, war.phase, sorted((unit.area, unit.side, unit.kind) for unit in war.units)


def luck(event: Event) -> tuple[e.Dice, ...]:
    if isinstance(event, e.BattleFought):
        return tuple(attack.dice for attack in event.attacks)
    return event.tie_breaks if isinstance(event, e.TurnBegan) else ()


def _with_units(war: War, chosen: Callable[[Unit], bool], **changes: object) -> War:
    return replace(war, units=tuple(replace(u, **changes) if chosen(u) else u for u in war.units))


def _marched(war: War, march: e.StackMarched) -> War:
    stack = {*march.generals, *march.bands}
    earlier = [m for m in war.last_marches if war.marched_this_go or m.side != march.side]
    return replace(
        _with_units(war, lambda unit: unit.id in stack, area=march.to, moved=True),
        marches_left=war.marches_left | {march.side: war.marches_left[march.side] - 1},
        marched_this_go=True,
        last_marches=(*earlier, march),
    )
