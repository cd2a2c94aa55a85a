"""These events record what happens in a war."""

from typing import Literal

from msgspec import Struct

from domain.events import Event

Dice = tuple[int, ...]


class Unit(Struct, frozen=True):
    id: str
    side: str
    kind: Literal["general", "band"]
    area: str
    skill: int = 0  # A band's skill is 0.
    moved: bool = False


class Attack(Struct, frozen=True):
    side: str
    target: str
    dice: Dice


class ArmiesArrayed(Event, name="armies_arrayed", version=1):
    units: tuple[Unit, ...]
    control: dict[str, str]


class PhaseJoined(Event, name="phase_joined", version=1):
    """The war starts from a given position, part of the way through a phase."""

    turn: int
    phase: int
    order: tuple[str, ...]
    to_move: str
    marches_left: dict[str, int]
    marched_this_go: bool


class TurnBegan(Event, name="turn_began", version=1):
    turn: int
    order: tuple[str, ...]
    tie_breaks: tuple[Dice, ...]  # Each holds a die for every side, in the order of the seats.


class PhaseBegan(Event, name="phase_began", version=1):
    phase: int
    marches: int


class GoBegan(Event, name="go_began", version=1):
    side: str


class StackMarched(Event, name="stack_marched", version=1):
    side: str
    generals: tuple[str, ...]
    bands: tuple[str, ...]
    origin: str
    to: str


class SidePassed(Event, name="side_passed", version=1):
    side: str
    out: bool  # A side that passes without having marched on this go is out of the phase.


class SideHalted(Event, name="side_halted", version=1):
    """A side has no legal march, and is put out of the phase without being asked."""

    side: str


class BattleFought(Event, name="battle_fought", version=1):
    area: str
    attacks: tuple[Attack, ...]
    fallen: tuple[Unit, ...]


class SideRetreated(Event, name="side_retreated", version=1):
    side: str
    origin: str
    to: str


class ControlChanged(Event, name="control_changed", version=1):
    area: str
    side: str


class BandsMustered(Event, name="bands_mustered", version=1):
    side: str
    bands: tuple[Unit, ...]


class SideAbandoned(Event, name="side_abandoned", version=1):
    side: str


class WarEnded(Event, name="war_ended", version=1):
    pass
